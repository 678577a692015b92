"""The Thinc side of the networks: the shim and the registered architectures."""
