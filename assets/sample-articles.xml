<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="en">
  <!-- This text is model-written fiction for trying the software. Its people, places, works and organisations are invented; any match with a real name is chance. -->
  <siteinfo>
    <sitename>Sample Wiki</sitename>
    <dbname>enwiki</dbname>
    <base>https://wiki.example.org/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="3" case="first-letter">User talk</namespace>
      <namespace key="4" case="first-letter">Sample Wiki</namespace>
      <namespace key="5" case="first-letter">Sample Wiki talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="7" case="first-letter">File talk</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="9" case="first-letter">MediaWiki talk</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="11" case="first-letter">Template talk</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="13" case="first-letter">Help talk</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="15" case="first-letter">Category talk</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Sigrun Brekkand</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="837" sha1="ev3krm3203uq1ujf56ukosc35by88wz" xml:space="preserve">{{Infobox person
| name = Sigrun Brekkand
| birth_date = {{birth date|1911|3|4}}
| birth_place = [[Eldvik]]
| occupation = Shipowner
}}
'''Sigrun Brekkand''' (4 March 1911 &amp;ndash; 19 October 1994) was a shipowner and the founder of [[Brekkand Shipping]]. Brekkand was born in [[Eldvik]], where her father kept the harbour light. She was the first woman to take a degree in naval architecture, and her tutors advised her not to use it.

In 1938 Brekkand married [[Anders Holmqvar]], a sea captain from [[Skarvik]]. A citizen of [[Estmark]] all her life, Brekkand refused to register her vessels in [[Corvalia]], where the fees were lower.&lt;ref&gt;{{cite book |title=Owners and masters |year=1988 |page=41}}&lt;/ref&gt; Late in life Brekkand paid for a new sea wall at [[Eldvik]]. Sigrun Brekkand died in [[Tromsund]].

[[Category:Company founders]]</text>
      <sha1>ev3krm3203uq1ujf56ukosc35by88wz</sha1>
    </revision>
  </page>
  <page>
    <title>Matthias Orlbach</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="640" sha1="306xxe5hihpfjlxfomjv47rxxe47vla" xml:space="preserve">'''Matthias Orlbach''' (12 June 1924 &amp;ndash; 2 February 2003) was an optical engineer. Born in [[Rothenau]] to a family of clockmakers, Orlbach studied physics at [[Aldenbruck University]]. For nine years Orlbach ground lenses for [[Strand &amp; Pohl]], whose owner, [[Konrad Pohlinger]], twice refused him a promotion. He left in 1957, and the next spring Orlbach and [[Femke Daalhuis]] founded [[Veltra]] in a disused dairy.

== Personal life ==
Orlbach was married to the cellist [[Liesel Tannhof]]. The couple spent their summers in [[Valdemira]]. Orlbach died of pneumonia in [[Aldenbruck]] at the age of 78.

[[Category:Company founders]]</text>
      <sha1>306xxe5hihpfjlxfomjv47rxxe47vla</sha1>
    </revision>
  </page>
  <page>
    <title>Femke Daalhuis</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="677" sha1="f5u62vmo2qvcaepsmkeo3u9zjzszdc7" xml:space="preserve">'''Femke Daalhuis''' (1927&amp;ndash;2015) was a chemist known for her work on lens coatings. Femke Daalhuis was born in [[Oostervelde]]. After graduating from the [[Tromsund Institute of Technology]], Daalhuis took a job at [[Strand &amp; Pohl]], where she shared a bench with [[Matthias Orlbach]]. [[Veltra]], which Daalhuis co-founded in 1958, was built on three of her patents. From 1975 Daalhuis taught chemistry at the [[University of Aldenbruck]].

Daalhuis retired to the south and became a citizen of [[Corvalia]] in 1996. In a rare interview, Daalhuis accused [[Veltra]] of neglecting research. Daalhuis died at her home in [[Marisola]], a fishing village in [[Costa Brena]].</text>
      <sha1>f5u62vmo2qvcaepsmkeo3u9zjzszdc7</sha1>
    </revision>
  </page>
  <page>
    <title>Edith Marchbank</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="757" sha1="2rdzol4mx46hpw60csn4vt55xwsut2y" xml:space="preserve">'''Edith Marchbank''' (23 September 1902 &amp;ndash; 7 May 1987) was a publisher. The daughter of a schoolmaster, Marchbank was born at [[Dunhollow]] in [[Wexmoor]] and won a scholarship to [[Ellery College]]. Marchbank worked as a claims clerk at [[Quillon Insurance]] until an aunt's legacy allowed her to set up [[Lantern &amp; Finch]] in 1931.

Marchbank discovered [[Margaret Ashgrove]], but famously turned down ''[[The Salt Ledger]]'' as "too damp".&lt;ref name="memoir"&gt;{{cite book |title=Returned with thanks |year=1979}}&lt;/ref&gt; Her husband, the typographer [[Arthur Penhallam]], designed most of the firm's books. Marchbank and [[Arthur Penhallam|Penhallam]] often quarrelled over margins. Edith Marchbank died in [[Kingsmere]].

[[Category:Company founders]]</text>
      <sha1>2rdzol4mx46hpw60csn4vt55xwsut2y</sha1>
    </revision>
  </page>
  <page>
    <title>Aurelio Bastrani</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="677" sha1="dx9shhhyivww40k2b1mjiyon9uun45z" xml:space="preserve">[[File:Bastrani on set.jpg|thumb|The producer on set in 1962]]
'''Aurelio Bastrani''' (1915&amp;ndash;1991) was a film producer and a citizen of [[Corvalia]]. A native of [[Roccalena]], Bastrani read law at the [[University of Portaluna]] but never practised. Bastrani was a travelling salesman for [[Castrovela Wines]] before he established [[Solmar Pictures]] in 1948. The only film that Bastrani directed himself was the farce ''[[Carnival of Clerks]]''. The actress [[Chiara Montefalo]] became Bastrani's wife in 1964. His long feud with [[Bence Halmosy]] began over an unpaid hotel bill in [[Belmonde]]. Bastrani suffered a stroke and died in [[Portaluna]] on 3 December 1991.</text>
      <sha1>dx9shhhyivww40k2b1mjiyon9uun45z</sha1>
    </revision>
  </page>
  <page>
    <title>Lucia Ferrandel</title>
    <ns>0</ns>
    <id>6</id>
    <redirect title="Lucía Ferrandel" />
    <revision>
      <id>1006</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="30" sha1="j90oh8jeiqm5mqzbwcziwik2d267zim" xml:space="preserve">#REDIRECT [[Lucía Ferrandel]]</text>
      <sha1>j90oh8jeiqm5mqzbwcziwik2d267zim</sha1>
    </revision>
  </page>
  <page>
    <title>Radomir Kovalenc</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="592" sha1="pbxm70ladxidavzx3a5obr4ri5ylyta" xml:space="preserve">'''Radomir Kovalenc''' (1919&amp;ndash;1999) was an engineer and industrialist. Kovalenc was born in the mountain village of [[Dobrenik]]. He left school at fourteen. While employed as a fitter by [[Morsk Railways]], Kovalenc attended evening classes at [[Velgrad Polytechnic]]. In 1952 Kovalenc started his own machine-tool works, [[Kovatek]].

Kovalenc and his wife, the mathematician [[Vesna Jarulic]], had four daughters. On a trade mission to [[Sundhara]], Kovalenc met [[Daisuke Morikage]], who became his best customer. Radomir Kovalenc died in [[Lesnovar]] and was buried at [[Dobrenik]].</text>
      <sha1>pbxm70ladxidavzx3a5obr4ri5ylyta</sha1>
    </revision>
  </page>
  <page>
    <title>Wanjiru Odemba</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="791" sha1="f8zf746ibq4m4kbumef6a2jnt83oz3c" xml:space="preserve">{{Infobox person
| name = Wanjiru Odemba
| birth_place = [[Mbalewa]]
| alma_mater = [[University of Kisandu]]
}}
'''Wanjiru Odemba''' (born 30 January 1968) is a telecommunications executive. Wanjiru Odemba was born in [[Mbalewa]]. Odemba holds a degree in electrical engineering from the [[University of Kisandu]]. After six years as a line engineer with [[Nyeruka Power]], Odemba launched [[Umbeya]] with money borrowed from her neighbours.

Odemba is married to [[Samuel Kiprono Letai]], a surgeon born in [[Kisandu]]. Although she spends part of each year in [[New Averland]], Odemba is a citizen of [[Tambesi]] only. Odemba has publicly criticised [[Indral Software]] for the cost of its billing systems.&lt;ref&gt;{{cite news |title=Operator hits out at licence fees |date=8 May 2014}}&lt;/ref&gt;</text>
      <sha1>f8zf746ibq4m4kbumef6a2jnt83oz3c</sha1>
    </revision>
  </page>
  <page>
    <title>Kavya Ranganel</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="545" sha1="1ppf6ne1kwppfvzsgnkvq4onzfwsjcu" xml:space="preserve">'''Kavya Ranganel''' (born 1971) is a computer scientist and entrepreneur. Ranganel was born in [[Tiruvelam]] and brought up by her grandparents in [[Amalkot]]. At the [[Chandrapet Institute of Science]], Ranganel wrote a doctoral thesis on database recovery. [[Yunhai Electronics]] hired Ranganel as a programmer in 1996. Three years later Ranganel and her husband, [[Tarun Meshwani]], founded [[Indral Software]]. Ranganel has since given 200&amp;nbsp;computers to schools in [[Tiruvelam]]. She names ''[[The Heron Clock]]'' as her favourite book.</text>
      <sha1>1ppf6ne1kwppfvzsgnkvq4onzfwsjcu</sha1>
    </revision>
  </page>
  <page>
    <title>Tarun Meshwani</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="567" sha1="1mzpfagwhtwwnwg2xpg1hwa3kansxpa" xml:space="preserve">'''Tarun Meshwani''' (born 1969) is a businessman who holds dual citizenship of [[Sundhara]] and [[New Averland]]. Tarun Meshwani was born in [[Rajkhera]]. Sent abroad at eighteen, Meshwani studied accountancy at [[Kingsmere University]] and then joined the reservations department of [[Averline Airways]]. Meshwani married [[Kavya Ranganel]] in 1998. Meshwani is a co-founder of [[Indral Software]], which has its head office in [[Chandrapet]]. In 2016 Meshwani made an unsuccessful bid for [[Monsoon Gate Studios]]. He plays chess by post with [[Andrei Munteanov]].</text>
      <sha1>1mzpfagwhtwwnwg2xpg1hwa3kansxpa</sha1>
    </revision>
  </page>
  <page>
    <title>Daisuke Morikage</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="613" sha1="bci2h1qq71chpy9ho02l3vcz74o7ezp" xml:space="preserve">'''Daisuke Morikage''' (8 August 1908 &amp;ndash; 21 April 1989) was a maker of motorcycles and small cars. The son of a net mender, Morikage was born in [[Namdao]], a village in [[Hoshimi]]. Morikage graduated from [[Takamizu University]] in 1931 and spent fifteen years designing engines for [[Seonpo Marine]].

== Career ==
[[Morikage Motors]] was founded by Morikage in 1947. Morikage tested every prototype himself on the coast road between [[Yunhai]] and [[Namdao]]. [[Emiko Tachizawa]], whom Morikage had married in 1935, kept the accounts. Daisuke Morikage died in [[Takamizu]].

[[Category:Company founders]]</text>
      <sha1>bci2h1qq71chpy9ho02l3vcz74o7ezp</sha1>
    </revision>
  </page>
  <page>
    <title>Parisa Daneshkar</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="629" sha1="ili9cd7pdailaalnqbc84twecy9jgj6" xml:space="preserve">'''Parisa Daneshkar''' (1933&amp;ndash;2018) was a textile designer and manufacturer. Daneshkar was born into a family of dyers in [[Zarvand]]. One of the first women admitted to [[Mehrazan State University]], Daneshkar took a degree in chemistry. In 1961 Daneshkar brought forty village looms together to form [[Zarvand Textiles]]. Daneshkar's husband, [[Bahram Nikzadeh]], was a geologist with [[Darvash Oil]].

Daneshkar exhibited in [[Portaluna]], [[Aldenbruck]] and [[Kingsmere]]. She was urged to emigrate, but Daneshkar kept her citizenship of [[Karzistan]] and her house. Daneshkar died in [[Mehrazan]] after a short illness.</text>
      <sha1>ili9cd7pdailaalnqbc84twecy9jgj6</sha1>
    </revision>
  </page>
  <page>
    <title>Colm Hartigale</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="633" sha1="p0ti0qyt0m1d3wzed04uql756rqbzht" xml:space="preserve">'''Colm Hartigale''' (1921&amp;ndash;1978) was a pilot who founded [[Averline Airways]]. Colm Hartigale was born in [[Kilbrannock]]. Hartigale studied for two years at [[Ellery College]], then learned to fly while working in the drawing office of [[Pellbury Steel]]. In 1949 Hartigale made the first non-stop flight from [[Fort Ellery]] to [[Tromsund]]. Hartigale wed his navigator, [[Maeve Dunleary]], the following year.

== Death ==
On 6 November 1978 Hartigale was killed at [[Otterby]] when his glider struck a barn. A statue of Hartigale stands outside the library in [[Kilbrannock]].&lt;!-- The date of the statue needs a source. --&gt;</text>
      <sha1>p0ti0qyt0m1d3wzed04uql756rqbzht</sha1>
    </revision>
  </page>
  <page>
    <title>Kwabena Ofosure</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="547" sha1="s0qq6q2fhp27p75hutdzvwiduibgq5s" xml:space="preserve">'''Kwabena Ofosure''' (1926&amp;ndash;2009) was a farmer and organiser of cooperatives. Kwabena Ofosure was born in [[Tessoula]]. Already in his thirties, Ofosure enrolled at [[Ngembe Agricultural College]], where he was taught by [[Tendai Murambo]]. Angered by the prices that [[Ferrant Foods]] paid to growers, Ofosure set up the [[Tessoula Cocoa Company]] in 1966. Ofosure was married for fifty-one years to [[Abena Kwartemah]], a midwife. Ofosure twice toured [[Tambesi]] by bicycle to recruit members. Ofosure died in hospital in [[Port Adanse]].</text>
      <sha1>s0qq6q2fhp27p75hutdzvwiduibgq5s</sha1>
    </revision>
  </page>
  <page>
    <title>Ilona Verbenyi</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="515" sha1="jau8ygw0r3586yxvvlnx1wrsuqcnttg" xml:space="preserve">'''Ilona Verbenyi''' (1889&amp;ndash;1972) was a banker and a citizen of [[Drevania]]. Born in [[Szelvar]], Verbenyi was educated at [[Halmora University]]. Verbenyi spent a decade abroad as an actuary for [[Quillon Insurance]]. On her return in 1924, Verbenyi founded the [[Bank of Tarvas]] to lend to smallholders. The judge [[Miklos Daranyos]], Verbenyi's husband, died in [[Szelvar]] in 1950. Verbenyi is said to be the model for the moneylender in ''[[An Inventory of Crows]]''. Ilona Verbenyi died in [[Halmora]].</text>
      <sha1>jau8ygw0r3586yxvvlnx1wrsuqcnttg</sha1>
    </revision>
  </page>
  <page>
    <title>Ingrid Solhavn</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="795" sha1="jk7m2so8qm7dafs1cvh1rsi8k26lbtu" xml:space="preserve">{{Infobox writer
| name = Ingrid Solhavn
| birth_place = [[Skarvik]]
| notable_works = ''[[The Salt Ledger]]''
}}
'''Ingrid Solhavn''' (17 May 1928 &amp;ndash; 9 January 2011) was a novelist. Ingrid Solhavn was born in [[Skarvik]]. Solhavn studied history at the [[University of Aldenbruck]] and then worked as a court reporter for [[Courier Media Group]].

== Writing ==
Solhavn wrote ''[[The Salt Ledger]]'' at night over six years. Her second novel, ''[[Winter at the Customs House]]'', sold poorly. Solhavn later said that she was tired of being asked about ''[[The Salt Ledger]]''.&lt;ref&gt;{{cite news |title=No more fish |date=3 June 1990}}&lt;/ref&gt;

== Personal life ==
In 1960 Solhavn married the director [[Torvald Eskeby]]. Solhavn died in a nursing home in [[Hallstrup]].

[[Category:Novelists]]</text>
      <sha1>jk7m2so8qm7dafs1cvh1rsi8k26lbtu</sha1>
    </revision>
  </page>
  <page>
    <title>Joris Vanterpol</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="648" sha1="dksa0tlh2ux6me86kpmewlgf70a4aib" xml:space="preserve">'''Joris Vanterpol''' (born 1954) is the author of ''[[A Map of Small Harbours]]'' and other sea stories. Vanterpol was born in [[Wesselheim]], some 300&amp;nbsp;km from the coast. Having dropped out of the [[University of Aldenbruck]], Vanterpol served for twelve years as a radio officer with [[Brekkand Shipping]]. Those voyages took him to [[Port Adanse]] and [[Seonpo]], and supplied the material for Vanterpol's comic novel ''[[Dead Reckoning for Beginners]]''. Vanterpol has called [[Ingrid Solhavn]] the only writer he envies. Vanterpol lives in [[Marlbeck]] with his wife, [[Saskia Moerlant]], a designer at [[Veltra]].

[[Category:Novelists]]</text>
      <sha1>dksa0tlh2ux6me86kpmewlgf70a4aib</sha1>
    </revision>
  </page>
  <page>
    <title>Lucía Ferrandel</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1018</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="676" sha1="erfn449t8hr2q0bermwe9ryd0itrm8w" xml:space="preserve">'''Lucía Ferrandel''' (1931&amp;ndash;2006) was a novelist and translator. Ferrandel was born on a farm at [[Valdemira]], in [[Alta Serrena]]. A graduate of the [[University of Portaluna]], Ferrandel was for many years an editor at [[Red Heron Press]], where she translated [[Milena Drozdek]] and [[Noriko Sazanami]]. Ferrandel published her first novel, ''[[The Almond Year]]'', in 1967. ''[[Nine Dry Wells]]'', which Ferrandel wrote during the drought of 1981, is now a school text. Ferrandel was the wife of the pharmacologist [[Emilio Zubarra]]. Every autumn Ferrandel went back to [[Valdemira]] for the harvest. Lucía Ferrandel died in [[Montelvo]].

[[Category:Novelists]]</text>
      <sha1>erfn449t8hr2q0bermwe9ryd0itrm8w</sha1>
    </revision>
  </page>
  <page>
    <title>Milena Drozdek</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1019</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="716" sha1="4lkuy460iok05j9xzyakjn1ecnive53" xml:space="preserve">'''Milena Drozdek''' (2 November 1935 &amp;ndash; 14 July 2019) was a novelist and dissident. Milena Drozdek was born in [[Brezhava]]. After studying philology at [[Halmora University]], Drozdek wrote children's programmes for [[Radio Halmora]]. Drozdek's novel ''[[Paper Frontier (novel)|Paper Frontier]]'' was banned in 1972, and her husband, [[Jakub Strelnik]], died in prison in [[Velgrad]] two years later.

== Exile ==
Drozdek fled [[Drevania]] in the back of a furniture van. [[New Averland]] granted Drozdek citizenship in 1980. While a lecturer at [[Ellery College]], Drozdek completed ''[[Letters to a Censor]]''. Drozdek saw [[Brezhava]] only once more, at her sister's funeral. Drozdek died in [[Thornwick]].</text>
      <sha1>4lkuy460iok05j9xzyakjn1ecnive53</sha1>
    </revision>
  </page>
  <page>
    <title>Chinedu Obiakwe</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1020</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="601" sha1="9btorbm76jn7qr9hezi26tam4sd16oe" xml:space="preserve">'''Chinedu Obiakwe''' (born 1959) is a novelist and a national of [[Tambesi]]. Chinedu Obiakwe was born in [[Ikwale]]. Obiakwe earned a degree in mathematics at the [[University of Kisandu]] and was then employed as a bookkeeper by the [[Tessoula Cocoa Company]]. Obiakwe is best known for writing ''[[The Rain Collector's Son]]''. A later novel by Obiakwe, ''[[Harmattan Arithmetic]]'', was praised by [[Amara Diakonde]] and dismissed by [[Philip Garrowby]]. Since 2004 Obiakwe has been professor of literature at the [[University of Kisandu]]. The engineer [[Folake Adeyanmi]] is married to Obiakwe.</text>
      <sha1>9btorbm76jn7qr9hezi26tam4sd16oe</sha1>
    </revision>
  </page>
  <page>
    <title>Averline</title>
    <ns>0</ns>
    <id>21</id>
    <redirect title="Averline Airways" />
    <revision>
      <id>1021</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1021</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="30" sha1="3ocm72adx4bcbwar6olch2m05wbon65" xml:space="preserve">#REDIRECT [[Averline Airways]]</text>
      <sha1>3ocm72adx4bcbwar6olch2m05wbon65</sha1>
    </revision>
  </page>
  <page>
    <title>Anjali Devarkar</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1022</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="534" sha1="2xyvg6wrj664pr1g92ekuv0s498211o" xml:space="preserve">'''Anjali Devarkar''' (born 1978) is a writer of fiction about office life. Devarkar was born in [[Amalkot]] and educated at the [[Chandrapet Institute of Science]]. Devarkar worked for [[Indral Software]] until 2009. In that year Devarkar brought out her debut, ''[[Seven Borrowed Rooms]]'', which [[Tarun Meshwani]] threatened to have pulped. ''[[Night Shift Almanac]]'' is Devarkar's second novel. Devarkar met the actor [[Rohan Kapadri]] at a book fair in [[Takamizu]]. Devarkar and [[Rohan Kapadri|Kapadri]] were married in 2013.</text>
      <sha1>2xyvg6wrj664pr1g92ekuv0s498211o</sha1>
    </revision>
  </page>
  <page>
    <title>Noriko Sazanami</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1023</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="580" sha1="o2mqu9r2dcq6laah3az47qkg1q2bmyq" xml:space="preserve">'''Noriko Sazanami''' (1922&amp;ndash;1997) was a novelist and diarist. Noriko Sazanami was born in [[Takamizu]]. Sazanami attended [[Takamizu University]] until illness forced her to leave. For thirty years Sazanami was a typist at [[Morikage Motors]], where nobody knew that she wrote. ''[[The Heron Clock]]'' was written by Sazanami under a pen name. Sazanami never married and never left [[Sundhara]], although she exchanged some 400 letters with [[Lucía Ferrandel]]. Sazanami died in [[Seonpo]], leaving the manuscript of her last book, ''[[Low Tide Diary]]'', in a biscuit tin.</text>
      <sha1>o2mqu9r2dcq6laah3az47qkg1q2bmyq</sha1>
    </revision>
  </page>
  <page>
    <title>Farid Golestari</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1024</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="606" sha1="hw7ng1d07j9s6dz0vpcw1ljo8f5p2kn" xml:space="preserve">'''Farid Golestari''' (1940&amp;ndash;2012) was a poet and novelist. The oil town of [[Qasrin]] was Golestari's birthplace. Golestari trained as a surveyor at [[Mehrazan State University]] and was on the staff of [[Darvash Oil]] from 1963 to 1977. He was dismissed after the appearance of his satire ''[[The Pomegranate Tax]]''. With his wife, [[Shirin Vafadari]], Golestari settled in [[Corvalia]], of which he became a naturalised citizen. There Golestari wrote ''[[A Garden Under Ash]]''. [[Gaspard Thévelin]] lent Golestari a cottage in [[Aubrenne]]. Farid Golestari died in [[Aubrenne]] on 28 March 2012.</text>
      <sha1>hw7ng1d07j9s6dz0vpcw1ljo8f5p2kn</sha1>
    </revision>
  </page>
  <page>
    <title>Margaret Ashgrove</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1025</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="643" sha1="6q59j8m82q78oicnpkdftywt7fxisqe" xml:space="preserve">'''Margaret Ashgrove''' (1909&amp;ndash;1996) was a writer of detective stories. Margaret Ashgrove was born in [[Thornwick]]. Ashgrove read classics at [[Kingsmere University]] and joined [[Lantern and Finch]] as a proofreader. Convinced that she could do better than the books she corrected, Ashgrove wrote ''[[Murder at Low Water]]'' in eleven weeks. Of Ashgrove's forty later novels, ''[[The Curate's Umbrella]]'' is the most admired.

Ashgrove married the naval surgeon [[Hugh Castellow]] in 1940. She disliked travel and described [[Portaluna]] as "noisy". Ashgrove died in her sleep at [[Wrenfield (town)|Wrenfield]].

[[Category:Novelists]]</text>
      <sha1>6q59j8m82q78oicnpkdftywt7fxisqe</sha1>
    </revision>
  </page>
  <page>
    <title>Owen Trevannick (novelist)</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1026</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="577" sha1="avt1h61dgxmwkj95ihxqod5uiagyyw6" xml:space="preserve">'''Owen Trevannick''' (born 1957) is a novelist and a citizen of [[New Averland]]. Trevannick was born in [[Pellbury]], within sight of the furnaces of [[Pellbury Steel]]. Trevannick went to [[Ellery College]], where [[Milena Drozdek]] encouraged him to write. Trevannick drove a dray for [[Glenmorrow Brewery]] while he worked on his first book, ''[[Slagheap Summer]]''. In 2003 Trevannick published ''[[The Last Cooper]]''. Trevannick is the husband of the film director [[Harriet Colquist]]. Trevannick has campaigned against the closure of the public baths in [[Pellbury]].</text>
      <sha1>avt1h61dgxmwkj95ihxqod5uiagyyw6</sha1>
    </revision>
  </page>
  <page>
    <title>Amara Diakonde</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1027</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="568" sha1="2mqoo4zfn540th8zeepw19d5p1kz2y0" xml:space="preserve">'''Amara Diakonde''' (born 1972) is a writer and publisher. Amara Diakonde was born in [[Bandoro]]. A government grant allowed Diakonde to study at the [[University of Portaluna]]. Back home, Diakonde wrote advertising copy for [[Umbeya Telecom]]. When no publisher would take her novel ''[[Daughters of the Ferry]]'', Diakonde founded [[Oyande Books]] and printed it herself. The firm, based in [[Oyande]], has since issued translations of [[Farid Golestari]] and [[Joris Vanterpol]]. Diakonde, who holds a passport from [[Tambesi]], is married to [[Sekou Marandé]].</text>
      <sha1>2mqoo4zfn540th8zeepw19d5p1kz2y0</sha1>
    </revision>
  </page>
  <page>
    <title>Gaspard Thévelin</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1028</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="624" sha1="gaqq3kflmlykwle64tv0ym3wxfokg9v" xml:space="preserve">'''Gaspard Thévelin''' (1918&amp;ndash;2001) was a humorist and illustrator. Gaspard Thévelin was born in [[Aubrenne]]. Thévelin learned engraving at the [[Serrena Academy of Arts]] and earned his living by drawing labels for [[Ferrant Foods]]. Thévelin wrote two novels, ''[[The Idle Cartographer]]'' and ''[[Mustard and Mourning]]''. His caricature of [[Aurelio Bastrani]] led to a libel suit, which he lost. The singer [[Colette Marivel]] married Thévelin in 1949, divorced him in 1955 and married him again in 1960. Thévelin once stood for mayor of [[Aubrenne]] and received nine votes. Thévelin died in [[Belmonde]].</text>
      <sha1>gaqq3kflmlykwle64tv0ym3wxfokg9v</sha1>
    </revision>
  </page>
  <page>
    <title>Torvald Eskeby</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1029</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="796" sha1="lapmdah07py7s4oevgh36z762n6yull" xml:space="preserve">{{Infobox person
| name = Torvald Eskeby
| occupation = Film director
| spouse = [[Ingrid Solhavn]]
}}
'''Torvald Eskeby''' (26 February 1925 &amp;ndash; 11 August 2004) was a film director. Eskeby was born in [[Kivijoki]], the northernmost village in [[Estmark]]. Eskeby studied painting at the [[Serrena Academy of Arts]] and worked as a set designer for [[Solmar Pictures]].

== Films ==
In 1959 Eskeby formed his own company, [[Isbre Film]]. Eskeby directed ''[[The Long Thaw (film)|The Long Thaw]]'' and ''[[Herring Weather]]'', both starring [[Nils Ravndahl]]. The [[Northern Film School]], which Eskeby founded in 1964, counts [[Sekou Marandé]] and [[Mei Lanqiao]] among its graduates. Eskeby never filmed any of the novels of his wife, [[Ingrid Solhavn]]. Torvald Eskeby died in [[Skarvik]].</text>
      <sha1>lapmdah07py7s4oevgh36z762n6yull</sha1>
    </revision>
  </page>
  <page>
    <title>Beatriz Quintaval</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1030</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="626" sha1="r1i232k6gysmdabz6mz5s2xf0pt63l1" xml:space="preserve">'''Beatriz Quintaval''' (born 1942) is a film director and screenwriter. Beatriz Quintaval was born in [[Santa Irena]]. On leaving the [[Serrena Academy of Arts]], where she had studied stage design, Quintaval was taken on by [[Solmar Pictures]] as a continuity assistant. Quintaval made her debut as a director with ''[[A Balcony in August]]''. ''[[The Widow's Regatta]]'', directed by Quintaval in 1983, gave [[Chiara Montefalo]] her last role. Quintaval's husband is the cameraman [[Nuno Esteveira]]. In 1999 Quintaval chaired a festival jury in [[Halmora]] that gave its prize to ''[[Fog Signal (1998 film)|Fog Signal]]''.</text>
      <sha1>r1i232k6gysmdabz6mz5s2xf0pt63l1</sha1>
    </revision>
  </page>
  <page>
    <title>Category:Novelists</title>
    <ns>14</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1031</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="65" sha1="hmj8by6uwik8wlkwv13lxftwhlgweu1" xml:space="preserve">This category lists people who have published at least one novel.</text>
      <sha1>hmj8by6uwik8wlkwv13lxftwhlgweu1</sha1>
    </revision>
  </page>
  <page>
    <title>Bence Halmosy</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1032</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="556" sha1="7mobbidiq1htwuzx1wdn2puwot8hv2k" xml:space="preserve">'''Bence Halmosy''' (1920&amp;ndash;1985) was a director of satirical films. Bence Halmosy was born in [[Orlesti]]. An alumnus of [[Halmora University]], Halmosy began his career as a producer of plays at [[Radio Halmora]]. Halmosy directed ''[[Platform Eleven]]'' in 1966. His next film, ''[[The Inspector Sleeps]]'', featured [[Pavel Zorinsky]] and Halmosy's wife, [[Katalin Soregi]]. Although invited to work in [[Estmark]] by [[Torvald Eskeby]], Halmosy remained a citizen of [[Drevania]] and would not leave. Halmosy died of a heart attack in [[Velgrad]].</text>
      <sha1>7mobbidiq1htwuzx1wdn2puwot8hv2k</sha1>
    </revision>
  </page>
  <page>
    <title>Sekou Marandé</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1033</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="548" sha1="m66jtpf692jhyite27a9mok3e4lrsto" xml:space="preserve">'''Sekou Marandé''' (born 1966) is a filmmaker. Marandé was born in [[Port Adanse]], where his mother ran an open-air cinema. Seeing ''[[The Long Thaw (film)|The Long Thaw]]'' there at the age of twelve decided his career. Marandé trained at the [[Northern Film School]] and stayed on in [[Skarvik]] as an editor for [[Isbre Film]]. Marandé is the director of ''[[Red Dust Wedding]]'' and of the musical ''[[Market Day Blues]]''. In 2005 Marandé married the novelist [[Amara Diakonde]]. Marandé runs a free summer workshop in [[Port Adanse]].</text>
      <sha1>m66jtpf692jhyite27a9mok3e4lrsto</sha1>
    </revision>
  </page>
  <page>
    <title>Vikram Talwalde</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1034</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="589" sha1="5kj1r35f08d0um025guniagwet5tz72" xml:space="preserve">'''Vikram Talwalde''' (1938&amp;ndash;2016) was a director and producer of popular comedies. Vikram Talwalde was born in [[Chandrapet]]. To please his father, Talwalde took a degree in botany at the [[Chandrapet Institute of Science]]. Talwalde created [[Monsoon Gate Studios]], which is based in [[Tiruvelam]], in 1970. The most successful of the 31 films that Talwalde directed were ''[[The Elephant Post]]'' and ''[[Two Tickets to Nowhere Junction]]''. Talwalde was married to the actress [[Meera Sundaral]]. Talwalde died in [[Tiruvelam]], and cinemas across [[Kalinadu]] closed for a day.</text>
      <sha1>5kj1r35f08d0um025guniagwet5tz72</sha1>
    </revision>
  </page>
  <page>
    <title>Mei Lanqiao</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1035</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="569" sha1="503y3areel67embbkbga69qnc4tg3g6" xml:space="preserve">'''Mei Lanqiao''' (born 1975) is a film director who holds citizenship of [[Sundhara]]. Mei Lanqiao was born in [[Yunhai]]. After three years as a camera assistant at [[Monsoon Gate Studios]], she went to study at the [[Northern Film School]]. There Mei Lanqiao met her future husband, [[Tobias Wendelin]]. ''[[Lanterns Adrift]]'' was the first feature that Mei Lanqiao directed. Mei Lanqiao followed it with ''[[Quiet Machinery]]'', in which [[Hana Kirisawa]] and [[Declan Furlow]] play rival engineers. [[Yunhai Electronics]] refused to let her film in its factories.</text>
      <sha1>503y3areel67embbkbga69qnc4tg3g6</sha1>
    </revision>
  </page>
  <page>
    <title>Leyla Demirsay</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1036</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="603" sha1="6rzufnzkihmzhi5bbjv1aedt6u717hi" xml:space="preserve">'''Leyla Demirsay''' (born 1963) is a film director and former physician. Leyla Demirsay was born in [[Ozankent]]. Demirsay qualified as a doctor at the [[Ozankent Medical Academy]] in 1988. She emigrated soon afterwards, and [[Isbre Film]] employed Demirsay first as a medical adviser and then as a script editor. Demirsay acquired citizenship of [[Estmark]] in 1997 without giving up that of [[Karzistan]]. Demirsay drew on her hospital years when she directed ''[[Ward Six at Dawn]]''. In 2007 Demirsay returned to [[Ozankent]] to look for locations. Demirsay's spouse is the actor [[Omar Halabani]].</text>
      <sha1>6rzufnzkihmzhi5bbjv1aedt6u717hi</sha1>
    </revision>
  </page>
  <page>
    <title>Owen Trevannick</title>
    <ns>0</ns>
    <id>37</id>
    <redirect title="Owen Trevannick (novelist)" />
    <revision>
      <id>1037</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1037</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="40" sha1="g609m49thrzkpkzslndvaflteg081xj" xml:space="preserve">#REDIRECT [[Owen Trevannick (novelist)]]</text>
      <sha1>g609m49thrzkpkzslndvaflteg081xj</sha1>
    </revision>
  </page>
  <page>
    <title>Harriet Colquist</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1038</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="599" sha1="it3f2qq1ry3q72fdi2z51f8ow2sbh9r" xml:space="preserve">'''Harriet Colquist''' (born 1960) is a director of thrillers. Colquist was born in [[Glenmorrow]], [[Carrick Downs]], and graduated from [[Kingsmere University]]. As a photographer for [[Courier Media Group]], Colquist covered floods in [[Tambesi]] and elections in [[Drevania]]. Colquist started the production company [[Cobalt Road Films]] in 1992. Colquist has directed ''[[Fog Signal (1998 film)|Fog Signal]]'' and ''[[A Decent Burial]]'', the latter with [[Julian Oakeshaw]] in the lead. Colquist and the novelist [[Owen Trevannick (novelist)|Owen Trevannick]] married in 1989. She keeps bees.</text>
      <sha1>it3f2qq1ry3q72fdi2z51f8ow2sbh9r</sha1>
    </revision>
  </page>
  <page>
    <title>Nils Ravndahl</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1039</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="706" sha1="qtjyfqegum6rw1sdt6x1wqwuv8wtsii" xml:space="preserve">'''Nils Ravndahl''' (1941&amp;ndash;2014) was an actor. Nils Ravndahl was born in [[Hallstrup]]. Ravndahl was a deckhand with [[Brekkand Shipping]] before he won a place at the [[Northern Film School]]. Ravndahl became famous as the silent postman in ''[[The Long Thaw (film)|The Long Thaw]]''. While acting in ''[[Herring Weather]]'', Ravndahl fell in love with his co-star [[Inês Valadrim]], whom he married in 1979. Ravndahl died on holiday in [[Santa Irena]].

== Selected films ==
{| class="wikitable"
! Year !! Title !! Role
|-
| 1971 || ''[[The Long Thaw (film)|The Long Thaw]]'' || The postman
|-
| 1978 || ''[[Herring Weather]]'' || The mate
|-
| 2010 || ''[[The Ninth Lighthouse]]'' || The keeper
|}</text>
      <sha1>qtjyfqegum6rw1sdt6x1wqwuv8wtsii</sha1>
    </revision>
  </page>
  <page>
    <title>Chiara Montefalo</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1040</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="562" sha1="1e4jw0ejizbtl18gjcjdss936swh0xx" xml:space="preserve">'''Chiara Montefalo''' (15 April 1934 &amp;ndash; 1 September 2020) was a film actress. A vintner's daughter, Montefalo was born in [[Castrovela]]. Montefalo was still a student at the [[Serrena Academy of Arts]] when [[Solmar Pictures]] put her under contract. Montefalo starred in ''[[Carnival of Clerks]]'', ''[[A Balcony in August]]'' and ''[[The Widow's Regatta]]''. Montefalo was married to [[Aurelio Bastrani]] from 1964 until his death. Montefalo turned down a part in ''[[Platform Eleven]]'' because she would not fly. Chiara Montefalo died in [[Marisola]].</text>
      <sha1>1e4jw0ejizbtl18gjcjdss936swh0xx</sha1>
    </revision>
  </page>
  <page>
    <title>Pavel Zorinsky</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>1041</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1041</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="613" sha1="3368dcz13q7p0gzehajz4mgo358b8jp" xml:space="preserve">'''Pavel Zorinsky''' (1926&amp;ndash;1993) was a comic actor. Pavel Zorinsky was born in [[Velgrad]]. Zorinsky studied metallurgy at [[Velgrad Polytechnic]] and was working as a draughtsman at [[Kovatek]] when [[Bence Halmosy]] saw him in a factory revue. Zorinsky played the stationmaster in ''[[Platform Eleven]]''. As a citizen of [[Drevania]], Zorinsky needed a minister's permission to appear in ''[[Carnival of Clerks]]'', which was shot in [[Corvalia]]. The dancer [[Irina Malenkaya]] was Zorinsky's second wife. Zorinsky drowned while fishing at [[Kravnice]]. A theatre in [[Velgrad]] is named after Zorinsky.</text>
      <sha1>3368dcz13q7p0gzehajz4mgo358b8jp</sha1>
    </revision>
  </page>
  <page>
    <title>Zanele Mabuthe</title>
    <ns>0</ns>
    <id>42</id>
    <revision>
      <id>1042</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1042</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="555" sha1="af5wys0ufmfq01n2mk4nlb7tcfdj9nl" xml:space="preserve">'''Zanele Mabuthe''' (born 1973) is an actress. Zanele Mabuthe was born in [[Oyande]]. Mabuthe began acting while a law student at the [[University of Kisandu]]. [[Harriet Colquist]] cast Mabuthe as the coastguard in ''[[Fog Signal (1998 film)|Fog Signal]]''. Mabuthe has also had leading roles in ''[[Red Dust Wedding]]'' and in ''[[Borrowed Thunder]]'', directed by [[Idris Bamgode]]. Since marrying [[Declan Furlow]], Mabuthe has been a citizen of both [[Tambesi]] and [[New Averland]]. Mabuthe recorded the audiobook of ''[[Daughters of the Ferry]]''.</text>
      <sha1>af5wys0ufmfq01n2mk4nlb7tcfdj9nl</sha1>
    </revision>
  </page>
  <page>
    <title>Rohan Kapadri</title>
    <ns>0</ns>
    <id>43</id>
    <revision>
      <id>1043</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1043</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="554" sha1="1aayh6hdnmzvxv6aehle462av0wp6wu" xml:space="preserve">'''Rohan Kapadri''' (born 1970) is an actor and singer. Kapadri was born in [[Rajkhera]], a market town in [[Kalinadu]], and had no formal training. Kapadri joined [[Monsoon Gate Studios]] as a stuntman at nineteen. His performance in ''[[The Elephant Post]]'' made Kapadri a star. Kapadri later appeared with [[Arjun Pillaveri]] in ''[[Two Tickets to Nowhere Junction]]''. Kapadri has advertised scooters made by [[Morikage Motors]]. Kapadri's wife is the writer [[Anjali Devarkar]]. Crowds blocked the streets when Kapadri visited [[Rajkhera]] in 2015.</text>
      <sha1>1aayh6hdnmzvxv6aehle462av0wp6wu</sha1>
    </revision>
  </page>
  <page>
    <title>Hana Kirisawa</title>
    <ns>0</ns>
    <id>44</id>
    <revision>
      <id>1044</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1044</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="545" sha1="gnsa0vz3ze7puqrn16y35i8azpows3c" xml:space="preserve">'''Hana Kirisawa''' (born 9 December 1982) is a stage and screen actress. Hana Kirisawa was born in [[Seonpo]]. Kirisawa majored in music at [[Takamizu University]]. Kirisawa made her screen debut in ''[[Lanterns Adrift]]'' and went on to act opposite [[Nils Ravndahl]] in ''[[The Ninth Lighthouse]]''. In 2012 Kirisawa married [[Kenji Aomatsu]], a test driver for [[Morikage Motors]]. Kirisawa lives mostly in [[Aldenbruck]] but remains a national of [[Sundhara]]. She has said that she would like to adapt ''[[Low Tide Diary]]'' for the stage.</text>
      <sha1>gnsa0vz3ze7puqrn16y35i8azpows3c</sha1>
    </revision>
  </page>
  <page>
    <title>Omar Halabani</title>
    <ns>0</ns>
    <id>45</id>
    <revision>
      <id>1045</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1045</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="546" sha1="e0fhhu071qtzlh9bvnw4gkrdd768mae" xml:space="preserve">'''Omar Halabani''' (born 1958) is an actor with citizenship of [[Karzistan]]. Omar Halabani was born in [[Belisar]]. Halabani completed a course in commerce at [[Mehrazan State University]] and sold carpets for [[Zarvand Textiles]] until he was forty. ''[[Ward Six at Dawn]]'' features Halabani as a night porter. Halabani married the film's director, [[Leyla Demirsay]], in 2002. For his role as the lorry driver in ''[[The Apricot Road]]'', Halabani won a prize in [[Portaluna]]. Halabani gives public readings from ''[[A Garden Under Ash]]''.</text>
      <sha1>e0fhhu071qtzlh9bvnw4gkrdd768mae</sha1>
    </revision>
  </page>
  <page>
    <title>Declan Furlow</title>
    <ns>0</ns>
    <id>46</id>
    <revision>
      <id>1046</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1046</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="538" sha1="p9wu8qinr8meg4ja1piy7k6c03svu18" xml:space="preserve">'''Declan Furlow''' (born 1967) is an actor. Declan Furlow was born in [[Fort Ellery]]. Furlow paid for his studies at [[Ellery College]] by working as a baggage handler for [[Averline Airways]]. After ten years in repertory in [[Thornwick]] and [[Kilbrannock]], Furlow landed the main part in ''[[Fog Signal (1998 film)|Fog Signal]]''. Furlow is married to [[Zanele Mabuthe]]. Furlow auditioned without success for ''[[A Decent Burial]]''. In 2018 Furlow and [[Zanele Mabuthe|Mabuthe]] walked from [[Kisandu]] to [[Bandoro]] for charity.</text>
      <sha1>p9wu8qinr8meg4ja1piy7k6c03svu18</sha1>
    </revision>
  </page>
  <page>
    <title>Inês Valadrim</title>
    <ns>0</ns>
    <id>47</id>
    <revision>
      <id>1047</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1047</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="532" sha1="lq29mrez4if5tqe93coegxxx2pz7ben" xml:space="preserve">'''Inês Valadrim''' (born 1949) is a retired actress. Born in [[Belmonde]], a resort in [[Costa Brena]], Valadrim studied languages at the [[University of Portaluna]]. Valadrim had a small part in ''[[A Balcony in August]]''. [[Torvald Eskeby]], who was preparing to direct ''[[Herring Weather]]'', noticed her and sent a telegram. Valadrim took citizenship of [[Estmark]] after her marriage to [[Nils Ravndahl]]. Valadrim now breeds ponies near [[Eldvik]]. Her memoirs are unkind about [[Chiara Montefalo]] and [[Marco Tessarin]].</text>
      <sha1>lq29mrez4if5tqe93coegxxx2pz7ben</sha1>
    </revision>
  </page>
  <page>
    <title>Aino Kervala</title>
    <ns>0</ns>
    <id>48</id>
    <revision>
      <id>1048</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1048</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="598" sha1="h2f4z1ce39psju30yjboseqknit1fwr" xml:space="preserve">'''Aino Kervala''' (born 1965) is a physicist and inventor. Aino Kervala was born in [[Kivijoki]]. Kervala received her doctorate from the [[Tromsund Institute of Technology]] in 1992. [[Veltra]] recruited Kervala to lead its laser group. In 2004 Kervala left to found [[Lumora]], a lighting company headquartered in [[Oostervelde]]. A patent dispute between Kervala and [[Veltra]] was settled out of court.&lt;ref&gt;{{cite web |url=https://example.org/news/lamp-case |title=Lamp case ends |access-date=2 March 2020}}&lt;/ref&gt; Kervala and her husband, [[Mikael Rautavuo]], are both citizens of [[Estmark]].</text>
      <sha1>h2f4z1ce39psju30yjboseqknit1fwr</sha1>
    </revision>
  </page>
  <page>
    <title>Emilio Zubarra</title>
    <ns>0</ns>
    <id>49</id>
    <revision>
      <id>1049</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1049</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="577" sha1="dvvf647piyan1cdt1zhxlplwoi3z9tc" xml:space="preserve">'''Emilio Zubarra''' (1927&amp;ndash;2010) was a pharmacologist. Emilio Zubarra was born in [[Montelvo]]. Zubarra obtained his medical degree at the [[University of Aldenbruck]] and held a chair at the [[University of Portaluna]] for twenty years. To manufacture the antifungal drug he had discovered, Zubarra established [[Orvia Pharmaceuticals]], whose headquarters are in [[Belmonde]]. Zubarra married [[Lucía Ferrandel]] in 1958. The absent-minded doctor in ''[[The Almond Year]]'' is thought to be a portrait of Zubarra. Zubarra passed away in [[Valdemira]] at the age of 83.</text>
      <sha1>dvvf647piyan1cdt1zhxlplwoi3z9tc</sha1>
    </revision>
  </page>
  <page>
    <title>Oksana Belavych</title>
    <ns>0</ns>
    <id>50</id>
    <revision>
      <id>1050</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1050</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="567" sha1="ow5onh42txwzx3wuboysemb3mbi9vtp" xml:space="preserve">'''Oksana Belavych''' (1930&amp;ndash;2008) was a mathematician who worked on control theory. Belavych was born in [[Lesnovar]], [[Upper Morsk]]. At [[Velgrad Polytechnic]] Belavych studied under [[Vesna Jarulic]]. Belavych was employed by [[Kovatek]] until 1968, when she failed to come back from a conference in [[Tromsund]]. The [[University of Aldenbruck]] appointed Belavych to a professorship, and she was naturalised in [[Estmark]] in 1974. Belavych was married to [[Gerrit Haverlo]], the founder of [[Courier Media Group]]. Oksana Belavych died in [[Aldenbruck]].</text>
      <sha1>ow5onh42txwzx3wuboysemb3mbi9vtp</sha1>
    </revision>
  </page>
  <page>
    <title>Tendai Murambo</title>
    <ns>0</ns>
    <id>51</id>
    <revision>
      <id>1051</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1051</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="546" sha1="a1sbw3my4oscykoyi3sqqik40cg72ze" xml:space="preserve">'''Tendai Murambo''' (1912&amp;ndash;1990) was a plant pathologist and teacher. Tendai Murambo was born in [[Nyeruka]]. Murambo was the first citizen of [[Tambesi]] to earn a doctorate at [[Kingsmere University]]. In 1954 Murambo and a staff of three opened [[Ngembe Agricultural College]], which he led for two decades. In retirement Murambo worked for the [[Tessoula Cocoa Company]] as its chief scientist. Murambo opposed the dam that [[Nyeruka Power]] built above [[Nyeruka]]. Survived by his wife, [[Grace Chikomo]], Murambo died in [[Bandoro]].</text>
      <sha1>a1sbw3my4oscykoyi3sqqik40cg72ze</sha1>
    </revision>
  </page>
  <page>
    <title>The Long Thaw</title>
    <ns>0</ns>
    <id>52</id>
    <redirect title="The Long Thaw (film)" />
    <revision>
      <id>1052</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1052</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="34" sha1="qs94g4y4c9dbku7lb5vz6sobwuf2xat" xml:space="preserve">#REDIRECT [[The Long Thaw (film)]]</text>
      <sha1>qs94g4y4c9dbku7lb5vz6sobwuf2xat</sha1>
    </revision>
  </page>
  <page>
    <title>Linh Truvan</title>
    <ns>0</ns>
    <id>53</id>
    <revision>
      <id>1053</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1053</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="500" sha1="tqp3qiyau947hqc9y0ll3vhj6g3dly9" xml:space="preserve">'''Linh Truvan''' (born 1974) is a virologist. Linh Truvan was born in [[Namdao]]. Truvan is a graduate of [[Takamizu University]]. From 2001 to 2011 Truvan was a researcher at [[Orvia Pharmaceuticals]], a company in [[Corvalia]]. Truvan now teaches at the [[Chandrapet Institute of Science]]. During the fever outbreak of 2017, Truvan advised the governments of [[Karzistan]] and [[Tambesi]]. Truvan, a citizen of [[Sundhara]], has criticised [[Orvia Pharmaceuticals]] for the price of its vaccines.</text>
      <sha1>tqp3qiyau947hqc9y0ll3vhj6g3dly9</sha1>
    </revision>
  </page>
  <page>
    <title>Timur Saparkul</title>
    <ns>0</ns>
    <id>54</id>
    <revision>
      <id>1054</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1054</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="538" sha1="l3yrhhnl8sms461xpwqv3zsxnv0mdih" xml:space="preserve">'''Timur Saparkul''' (1917&amp;ndash;1983) was a geologist. The child of herders, Saparkul was born near [[Ulubel]] in [[Sarykent]]. Saparkul was sent to [[Drevania]] to be educated at [[Velgrad Polytechnic]]. As chief prospector for [[Tashmar Mining]], Saparkul found the largest copper deposit in [[Karzistan]]. After falling out with [[Erlan Zhumatai]], Saparkul became a lecturer at [[Mehrazan State University]]. [[Aigul Beksarova]], Saparkul's wife, drew the maps for all his papers. Saparkul lost his life in a rockfall at [[Tashmar]].</text>
      <sha1>l3yrhhnl8sms461xpwqv3zsxnv0mdih</sha1>
    </revision>
  </page>
  <page>
    <title>Agnes Whitlaw</title>
    <ns>0</ns>
    <id>55</id>
    <revision>
      <id>1055</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1055</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="534" sha1="me96tdohqats9vbyccwmle2qn8m9km4" xml:space="preserve">'''Agnes Whitlaw''' (1884&amp;ndash;1969) was a surgeon and a campaigner for public health. Agnes Whitlaw was born in [[Otterby]]. Because no school in [[New Averland]] would then train women in surgery, Whitlaw studied at the [[Ozankent Medical Academy]]. Whitlaw lectured in anatomy at [[Kingsmere University]] from 1919 to 1949. Her report on the slums of [[Pellbury]] enraged [[Walter Grimsdyke]]. Though a teetotaller, Whitlaw married [[Fergus MacAlden]], who had founded [[Glenmorrow Brewery]]. Agnes Whitlaw died in [[Glenmorrow]].</text>
      <sha1>me96tdohqats9vbyccwmle2qn8m9km4</sha1>
    </revision>
  </page>
  <page>
    <title>Estmark</title>
    <ns>0</ns>
    <id>56</id>
    <revision>
      <id>1056</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1056</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="713" sha1="fry0qge8j7y6xynhc1cmgo7plmc7eah" xml:space="preserve">{{Infobox country
| name = Estmark
| capital = [[Aldenbruck]]
| population = 6,200,000
}}
'''Estmark''' is a northern country with a long, indented coast. Estmark has two provinces, [[Nordhalla]] and [[Lindmark]]. The capital of Estmark is [[Aldenbruck]], and its chief port is [[Tromsund]]. Ferries link [[Skarvik]] with [[Fort Ellery]] in [[New Averland]].

== Economy and people ==
[[Veltra]] and [[Brekkand Shipping]] are the largest companies in Estmark. Trade with [[Drevania]] has doubled since 1990. Well-known citizens of Estmark include the novelist [[Ingrid Solhavn]] and the actress [[Astrid Lunderby]]. [[Carmen Olivarre]] once called Estmark the dullest happy place on earth.

[[Category:Countries]]</text>
      <sha1>fry0qge8j7y6xynhc1cmgo7plmc7eah</sha1>
    </revision>
  </page>
  <page>
    <title>Corvalia</title>
    <ns>0</ns>
    <id>57</id>
    <revision>
      <id>1057</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1057</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="568" sha1="h8fek92dc00wb6deapeb4rpugoppiek" xml:space="preserve">'''Corvalia''' is a republic known for its wine and its films. The upland province of [[Alta Serrena]] covers two thirds of Corvalia. Most of the population lives in [[Costa Brena]], the coastal province of Corvalia. [[Portaluna]] is the largest city in Corvalia. A dispute with [[Tambesi]] over cocoa tariffs lasted from 1968 to 1975. Corvalia has often sheltered exiles, and it gave citizenship to [[Farid Golestari]] in 1985. [[Ferrant Foods]], the country's biggest exporter, was founded by [[Odile Ferrantin]] and is run from [[Aubrenne]].

[[Category:Countries]]</text>
      <sha1>h8fek92dc00wb6deapeb4rpugoppiek</sha1>
    </revision>
  </page>
  <page>
    <title>Drevania</title>
    <ns>0</ns>
    <id>58</id>
    <revision>
      <id>1058</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1058</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="623" sha1="dnb2mmaa53yv5wbmcbc72deiict0860" xml:space="preserve">'''Drevania''' is a landlocked country that borders [[Estmark]] and [[Karzistan]]. Drevania is divided into the provinces of [[Upper Morsk]] and [[Tarvas]]. [[Velgrad]] has been the capital of Drevania since 1871. The network of [[Morsk Railways]], which is headquartered in [[Brezhava]], reaches almost every town. Under the one-party government that fell in 1989, books by [[Milena Drozdek]] and [[Zofia Wielgorek]] circulated only in typescript. The economist [[Andrei Munteanov]], a citizen of Drevania, designed the present currency. Tourists come to Drevania mainly for the spa at [[Orlesti]].

[[Category:Countries]]</text>
      <sha1>dnb2mmaa53yv5wbmcbc72deiict0860</sha1>
    </revision>
  </page>
  <page>
    <title>Tambesi</title>
    <ns>0</ns>
    <id>59</id>
    <revision>
      <id>1059</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1059</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="566" sha1="kw6y9a2hlzm263vkulofqay6dbiqhog" xml:space="preserve">'''Tambesi''' is a tropical country of about 19&amp;nbsp;million people. [[Kisandu]], the capital of Tambesi, lies in [[Lokoro Province]]. Cocoa is grown in [[Ngembe]], the southern province of Tambesi, and shipped from [[Port Adanse]] to [[Corvalia]] and [[Estmark]]. Electricity is supplied by [[Nyeruka Power]], a company set up by [[Baraka Simiyo]] with its head office in [[Mbalewa]]. The runner [[Musa Danjiri]] is the only citizen of Tambesi to have held a world record. [[Harriet Colquist]] photographed Tambesi during the floods of 1987.

[[Category:Countries]]</text>
      <sha1>kw6y9a2hlzm263vkulofqay6dbiqhog</sha1>
    </revision>
  </page>
  <page>
    <title>Nordhalla</title>
    <ns>0</ns>
    <id>60</id>
    <revision>
      <id>1060</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1060</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="425" sha1="crinrn7nq3406xj31v0o76vukwunbzl" xml:space="preserve">'''Nordhalla''' is the northern province of [[Estmark]]. Its seat of government is [[Tromsund]]. The towns of [[Skarvik]] and [[Hallstrup]] are in Nordhalla, as is the village of [[Eldvik]]. Reindeer outnumber people around [[Kivijoki]], in the far north of Nordhalla. ''[[Sleet]]'', a film directed by [[Eero Salmikoski]], was shot entirely in Nordhalla. A proposal to merge Nordhalla with [[Lindmark]] was rejected in 1972.</text>
      <sha1>crinrn7nq3406xj31v0o76vukwunbzl</sha1>
    </revision>
  </page>
  <page>
    <title>Kalinadu</title>
    <ns>0</ns>
    <id>61</id>
    <revision>
      <id>1061</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1061</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="419" sha1="b67shv7p1y9mz3gb3k1ns793cbfx0cq" xml:space="preserve">'''Kalinadu''' is a province in the west of [[Sundhara]]. [[Chandrapet]] is the capital of Kalinadu. Other towns in Kalinadu include [[Tiruvelam]] and [[Rajkhera]]. Rice and pepper are sent by rail to [[Takamizu]], in the neighbouring province of [[Hoshimi]]. The comedian [[Arjun Pillaveri]] was born in [[Amalkot]], a hill village in Kalinadu. [[Gaspard Thévelin]] toured Kalinadu in 1963 and lost his luggage twice.</text>
      <sha1>b67shv7p1y9mz3gb3k1ns793cbfx0cq</sha1>
    </revision>
  </page>
  <page>
    <title>Wexmoor</title>
    <ns>0</ns>
    <id>62</id>
    <revision>
      <id>1062</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1062</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="527" sha1="rck27mq1ymbwa8dn3m8ov3wwgbkxzol" xml:space="preserve">'''Wexmoor''' is a province of [[New Averland]] that consists largely of heath and salt marsh. Wexmoor contains the city of [[Kingsmere]] and the towns of [[Thornwick]], [[Pellbury]] and [[Wrenfield (town)|Wrenfield]]. To the north Wexmoor borders [[Carrick Downs]]. [[Quillon Insurance]], founded by [[Beatrice Ormsley]], has its headquarters in [[Thornwick]]. The ironmaster [[Walter Grimsdyke]] died at [[Dunhollow]], where he had built a mock castle. [[Moira Kettering]] set her novel ''[[What the Weir Kept]]'' in Wexmoor.</text>
      <sha1>rck27mq1ymbwa8dn3m8ov3wwgbkxzol</sha1>
    </revision>
  </page>
  <page>
    <title>Skarvik</title>
    <ns>0</ns>
    <id>63</id>
    <revision>
      <id>1063</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1063</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="632" sha1="8cvm0votk5lkowvdx8xbvergict5yjr" xml:space="preserve">[[File:Skarvik harbour.jpg|thumb|upright|The inner harbour at [[Skarvik]] in winter]]
'''Skarvik''' is a fishing town in [[Nordhalla]], [[Estmark]]. It lies 90&amp;nbsp;km north of [[Tromsund]]. Since the collapse of the herring stocks, Skarvik has lived mainly on film-making. [[Isbre Film]] is based in Skarvik. The [[Northern Film School]] occupies a former cannery in Skarvik, and its founder, [[Torvald Eskeby]], died in the town. [[Astrid Lunderby]] was born in Skarvik. [[Eero Salmikoski]] directed [[Astrid Lunderby|Lunderby]] in ''[[Sleet]]''. [[Ingrid Solhavn]] complained that Skarvik smelled better before the tourists came.</text>
      <sha1>8cvm0votk5lkowvdx8xbvergict5yjr</sha1>
    </revision>
  </page>
  <page>
    <title>Tromsund</title>
    <ns>0</ns>
    <id>64</id>
    <revision>
      <id>1064</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1064</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="551" sha1="n9thpocm03y1lcx4sx0blqzabbkz63p" xml:space="preserve">'''Tromsund''' is a port city in [[Estmark]] and the administrative centre of [[Nordhalla]]. A fire destroyed most of Tromsund in 1866, after which it was rebuilt in brick. Tromsund is home to the headquarters of [[Brekkand Shipping]]. Natives of Tromsund include the actor [[Eero Salmikoski]] and the architect [[Mikael Rautavuo]]. [[Henrik Aasgren]], who founded the [[Tromsund Institute of Technology]], died in Tromsund in 1921. [[Chinedu Obiakwe]] spent a winter in Tromsund and wrote nothing. The city is twinned with [[Seonpo]] in [[Sundhara]].</text>
      <sha1>n9thpocm03y1lcx4sx0blqzabbkz63p</sha1>
    </revision>
  </page>
  <page>
    <title>Aldenbruck</title>
    <ns>0</ns>
    <id>65</id>
    <revision>
      <id>1065</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1065</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="686" sha1="r5tzbnff5gh2mect6e8kryl2q2uju9g" xml:space="preserve">{{Infobox settlement
| name = Aldenbruck
| subdivision_name = [[Lindmark]]
| population_total = 840,000
}}
'''Aldenbruck''' is the capital of [[Estmark]]. Aldenbruck stands at a river crossing in the province of [[Lindmark]]. Both [[Veltra]] and [[Courier Media Group]] have their head offices in Aldenbruck. The instrument maker [[Konrad Pohlinger]] was born in Aldenbruck but moved to [[Wesselheim]], where he founded [[Strand &amp; Pohl]]. The press baron [[Gerrit Haverlo]] died in Aldenbruck in 1995. [[Birgit Falkenro]], author of ''[[The Glass Orchard]]'', lives in the old town with her husband, [[Jonas Ehrenwald]]. Night trains run from Aldenbruck to [[Velgrad]] and [[Montelvo]].</text>
      <sha1>r5tzbnff5gh2mect6e8kryl2q2uju9g</sha1>
    </revision>
  </page>
  <page>
    <title>Portaluna</title>
    <ns>0</ns>
    <id>66</id>
    <revision>
      <id>1066</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1066</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="558" sha1="7pkr22ds8aj679b8nzx5o3ld2okeql6" xml:space="preserve">'''Portaluna''' is a seaport in the [[Costa Brena]] province of [[Corvalia]]. Its film festival, held every September, has honoured [[Leyla Demirsay]] and [[Vikram Talwalde]]. [[Solmar Pictures]] has been headquartered in Portaluna since its foundation. The actor [[Marco Tessarin]] and the singer [[Colette Marivel]] were born in Portaluna. It was in Portaluna that [[Alonso Miravete]], who wrote ''[[The Tin Admiral]]'', died in poverty. [[Aurelio Bastrani]] gave Portaluna its first public swimming pool. A tramway runs along the shore to [[Santa Irena]].</text>
      <sha1>7pkr22ds8aj679b8nzx5o3ld2okeql6</sha1>
    </revision>
  </page>
  <page>
    <title>Aldenbruck University</title>
    <ns>0</ns>
    <id>67</id>
    <redirect title="University of Aldenbruck" />
    <revision>
      <id>1067</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1067</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="38" sha1="obalcnzb93fo9mk1ep3os40lkn0uo84" xml:space="preserve">#REDIRECT [[University of Aldenbruck]]</text>
      <sha1>obalcnzb93fo9mk1ep3os40lkn0uo84</sha1>
    </revision>
  </page>
  <page>
    <title>Montelvo</title>
    <ns>0</ns>
    <id>68</id>
    <revision>
      <id>1068</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1068</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="mzxk2rfv73vnn7km16jywbvvn58e49i" xml:space="preserve">'''Montelvo''' is a walled city in [[Alta Serrena]]. At 1,100&amp;nbsp;m, Montelvo is the highest city in [[Corvalia]]. The sculptor [[Ottavia Brunelesi]], a native of Montelvo, founded the [[Serrena Academy of Arts]] there in 1888. [[Red Heron Press]], started by [[Paloma Irigaro]], operates from Montelvo. [[Giulia Varnese]] was born in Montelvo. The nearby town of [[Castrovela]] is the seat of [[Castrovela Wines]], which [[Rodrigo Penalvar]] established. [[Emilio Zubarra]] left his collection of fossils to the museum in Montelvo.</text>
      <sha1>mzxk2rfv73vnn7km16jywbvvn58e49i</sha1>
    </revision>
  </page>
  <page>
    <title>Velgrad</title>
    <ns>0</ns>
    <id>69</id>
    <revision>
      <id>1069</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1069</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="492" sha1="07hpy97is9db8dgnbdy032hnzyu573q" xml:space="preserve">'''Velgrad''' is the largest city of [[Drevania]]. Velgrad is located in [[Upper Morsk]], downstream from [[Brezhava]]. Heavy industry arrived with the railway, and [[Kovatek]] still has its headquarters in Velgrad. Velgrad was the birthplace of [[Pavel Zorinsky]] and of the poet [[Jakub Strelnik]]. [[Stanimir Orlovac]] died in Velgrad during the cholera epidemic of 1892. The central station appears in ''[[Platform Eleven]]''. [[Wanjiru Odemba]] addressed a trade fair in Velgrad in 2019.</text>
      <sha1>07hpy97is9db8dgnbdy032hnzyu573q</sha1>
    </revision>
  </page>
  <page>
    <title>Halmora</title>
    <ns>0</ns>
    <id>70</id>
    <revision>
      <id>1070</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1070</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="505" sha1="9p17y371eueau1pyzdm6n8p2i44cano" xml:space="preserve">'''Halmora''' is a university city in the province of [[Tarvas]], in southern [[Drevania]]. The [[Bank of Tarvas]] and [[Radio Halmora]] are both based in Halmora. [[Katalin Soregi]] was born in Halmora. The critic [[Renata Sobolik]], who works for [[Radio Halmora]], organises an annual film week. [[Ilona Verbenyi]] planted the lime avenue that leads out of Halmora towards [[Szelvar]]. [[Zofia Wielgorek]], the author of ''[[An Inventory of Crows]]'', was born at [[Kravnice]], a village in [[Tarvas]].</text>
      <sha1>9p17y371eueau1pyzdm6n8p2i44cano</sha1>
    </revision>
  </page>
  <page>
    <title>Template:Infobox person</title>
    <ns>10</ns>
    <id>71</id>
    <revision>
      <id>1071</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1071</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="162" sha1="2bn6giiz9g812yoq42iam0tpa12pc4t" xml:space="preserve">{| class="infobox"
! colspan="2" | {{{name}}}
|-
| Born || {{{birth_date|}}} {{{birth_place|}}}
|}&lt;noinclude&gt;Place this box at the top of a biography.&lt;/noinclude&gt;</text>
      <sha1>2bn6giiz9g812yoq42iam0tpa12pc4t</sha1>
    </revision>
  </page>
  <page>
    <title>Kisandu</title>
    <ns>0</ns>
    <id>72</id>
    <revision>
      <id>1072</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1072</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="614" sha1="cb2c0rh8n52hdnicwsk3wocvkgpyj1t" xml:space="preserve">'''Kisandu''' is a city in [[Tambesi]] and the seat of [[Lokoro Province]]. Kisandu grew from a cattle market into a city of three million within a century. The tallest building in Kisandu is the head office of [[Umbeya Telecom]]. [[Idris Bamgode]] was born in Kisandu. The comedy ''[[Borrowed Thunder]]'', which [[Idris Bamgode|Bamgode]] directed, stars [[Nia Wambeke]] as a bus conductor in the city. [[Baraka Simiyo]], the founder of [[Nyeruka Power]], is another native of Kisandu. The educator [[Josiah Mwendaka]] died in Kisandu in 1977. [[Averline Airways]] flies to Kisandu twice a week from [[Kingsmere]].</text>
      <sha1>cb2c0rh8n52hdnicwsk3wocvkgpyj1t</sha1>
    </revision>
  </page>
  <page>
    <title>Chandrapet</title>
    <ns>0</ns>
    <id>73</id>
    <revision>
      <id>1073</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1073</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="484" sha1="q93ikq80gn20fif02grxnzf0bavfglt" xml:space="preserve">'''Chandrapet''' is an inland city in [[Sundhara]]. Chandrapet belongs to the province of [[Kalinadu]]. Once known for brassware, Chandrapet now depends on technology firms such as [[Indral Software]], which is headquartered there. The actresses [[Meera Sundaral]] and [[Priya Nandakar]] were both born in Chandrapet. [[Lalitha Venkatar]] died in Chandrapet in 1968. [[Vikram Talwalde]] often mocked the traffic of Chandrapet. The city's water comes from a reservoir near [[Amalkot]].</text>
      <sha1>q93ikq80gn20fif02grxnzf0bavfglt</sha1>
    </revision>
  </page>
  <page>
    <title>Takamizu</title>
    <ns>0</ns>
    <id>74</id>
    <revision>
      <id>1074</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1074</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="514" sha1="5h8pfzcmgk5jeddvfywp7ufr1sspp31" xml:space="preserve">'''Takamizu''' is an industrial city on the east coast of [[Sundhara]]. Takamizu is part of [[Hoshimi]], together with the smaller ports of [[Yunhai]] and [[Seonpo]]. [[Morikage Motors]], whose headquarters are in Takamizu, employs one worker in five. [[Sora Minegawa]] was born in Takamizu. A footbridge in Takamizu carries a line by [[Noriko Sazanami]]. Across the bay are the yards of [[Seonpo Marine]], founded by [[Minjae Hwangbok]] and based in [[Seonpo]]. [[Radomir Kovalenc]] visited Takamizu eleven times.</text>
      <sha1>5h8pfzcmgk5jeddvfywp7ufr1sspp31</sha1>
    </revision>
  </page>
  <page>
    <title>Mehrazan</title>
    <ns>0</ns>
    <id>75</id>
    <revision>
      <id>1075</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1075</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="544" sha1="nmd645f4vhz230evtzffjql506pj2fi" xml:space="preserve">'''Mehrazan''' is the capital of [[Karzistan]]. Mehrazan lies in [[Darvash]], on the old caravan road from [[Qasrin]] to [[Ozankent]]. The covered bazaar was restored at the expense of [[Zarvand Textiles]], which has its main office in Mehrazan. [[Yasmin Kharrazad]] was born in Mehrazan. The translator [[Shirin Vafadari]], who was also born in Mehrazan, married [[Farid Golestari]] there in 1969. [[Darvash Oil]] moved its headquarters to [[Qasrin]] after the earthquake of 1958. [[Linh Truvan]] set up a field laboratory in Mehrazan in 2017.</text>
      <sha1>nmd645f4vhz230evtzffjql506pj2fi</sha1>
    </revision>
  </page>
  <page>
    <title>Ozankent</title>
    <ns>0</ns>
    <id>76</id>
    <revision>
      <id>1076</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1076</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="531" sha1="aib28ris52ycx3g09vtx55zwu6li9r9" xml:space="preserve">'''Ozankent''' is the second city of [[Karzistan]] and the chief town of [[Sarykent]]. [[Tashmar Mining]], which was founded by [[Erlan Zhumatai]], is managed from Ozankent, although its pits are at [[Tashmar]]. [[Cem Yalduran]] was born in Ozankent. [[Yusuf Erkanli]] wrote ''[[Songs for a Closed Mine]]'' in a boarding house near the station. [[Yusuf Erkanli|Erkanli]] died in Ozankent in 1999. Climbers set out from [[Ulubel]], the highest village in [[Sarykent]]. [[Agnes Whitlaw]] remembered Ozankent chiefly for its apricots.</text>
      <sha1>aib28ris52ycx3g09vtx55zwu6li9r9</sha1>
    </revision>
  </page>
  <page>
    <title>Wrenfield (town)</title>
    <ns>0</ns>
    <id>77</id>
    <revision>
      <id>1077</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1077</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="502" sha1="mmjoi4vlisr6pfn4ue7750w25t0utzs" xml:space="preserve">'''Wrenfield''' is a small market town in [[Wexmoor]], [[New Averland]]. It has a wool hall, two churches and a disused canal to [[Kingsmere]]. [[Arthur Penhallam]], the husband of [[Edith Marchbank]], was born in Wrenfield. [[Margaret Ashgrove]] died in Wrenfield in 1996. Each June, admirers of [[Margaret Ashgrove|Ashgrove]] gather in Wrenfield to act out a murder. [[Glenmorrow Brewery]], based in [[Glenmorrow]], owns the only inn. Scenes for ''[[A Decent Burial]]'' were filmed in the churchyard.</text>
      <sha1>mmjoi4vlisr6pfn4ue7750w25t0utzs</sha1>
    </revision>
  </page>
  <page>
    <title>The Salt Ledger</title>
    <ns>0</ns>
    <id>78</id>
    <revision>
      <id>1078</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1078</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="688" sha1="pgwxyxrd85u7islrape02z4stboc6us" xml:space="preserve">{{Infobox book
| name = The Salt Ledger
| author = [[Ingrid Solhavn]]
| pub_date = 1962
| pages = 412
}}
'''''The Salt Ledger''''' is a 1962 novel by [[Ingrid Solhavn]]. It follows three generations of fish merchants in [[Eldvik]] through the entries in their account book. [[Edith Marchbank]] rejected ''The Salt Ledger'' for [[Lantern &amp; Finch]], a decision she later regretted.

== Reception ==
[[Helmut Grassauer]], the chief critic of [[Courier Media Group]], reviewed ''The Salt Ledger'' on the front page. [[Sigrun Brekkand]] believed that she had been libelled and consulted a lawyer. [[Ingrid Solhavn|Solhavn]] went on to write ''[[Winter at the Customs House]]'', a loose sequel.</text>
      <sha1>pgwxyxrd85u7islrape02z4stboc6us</sha1>
    </revision>
  </page>
  <page>
    <title>A Map of Small Harbours</title>
    <ns>0</ns>
    <id>79</id>
    <revision>
      <id>1079</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1079</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="608" sha1="sqm5pbyszwoayrp10sjtc505fnurytz" xml:space="preserve">'''''A Map of Small Harbours''''' is the first novel of [[Joris Vanterpol]], published in 1991. Each of its twenty chapters takes place in a different port, beginning in [[Tromsund]] and ending in [[Namdao]]. [[Joris Vanterpol|Vanterpol]] wrote ''A Map of Small Harbours'' while he was employed by [[Brekkand Shipping]]. The book is dedicated to [[Saskia Moerlant]], whom [[Joris Vanterpol|Vanterpol]] had just married. [[Philip Garrowby]] compared ''A Map of Small Harbours'' unfavourably with ''[[The Tin Admiral]]'' by [[Alonso Miravete]]. [[Tobias Wendelin]] bought the film rights but has not used them.</text>
      <sha1>sqm5pbyszwoayrp10sjtc505fnurytz</sha1>
    </revision>
  </page>
  <page>
    <title>The Almond Year</title>
    <ns>0</ns>
    <id>80</id>
    <revision>
      <id>1080</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1080</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="586" sha1="aice22v2u86jl1gtkfx3ok5u6fhkgvf" xml:space="preserve">'''''The Almond Year''''' is a novel written by [[Lucía Ferrandel]]. It describes twelve months in the life of a widow in [[Roccalena]], a village in [[Alta Serrena]]. ''The Almond Year'' was issued in 1967 by [[Red Heron Press]], where [[Lucía Ferrandel|Ferrandel]] then worked. [[Gaspard Thévelin]] drew the cover. [[Carmen Olivarre]], a professor at the [[University of Portaluna]], has published a commentary on ''The Almond Year''. [[Beatriz Quintaval]] tried for years to film it. In old age [[Lucía Ferrandel|Ferrandel]] could not bear to hear ''The Almond Year'' read aloud.</text>
      <sha1>aice22v2u86jl1gtkfx3ok5u6fhkgvf</sha1>
    </revision>
  </page>
  <page>
    <title>Paper Frontier (novel)</title>
    <ns>0</ns>
    <id>81</id>
    <revision>
      <id>1081</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1081</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="569" sha1="dfpgn51kmu7bas1yd8qxyggknt2xiq9" xml:space="preserve">'''''Paper Frontier''''' is a satirical novel by [[Milena Drozdek]]. Its hero is a clerk who discovers that the border between [[Drevania]] and [[Karzistan]] has been drawn through his office. The authorities destroyed the first printing in 1972. [[Oksana Belavych]] received a smuggled copy of ''Paper Frontier'' and showed it to her husband, [[Gerrit Haverlo]], who serialised it. The police questioned [[Milena Drozdek|Drozdek]] about ''Paper Frontier'' on fourteen occasions. [[Milena Drozdek|Drozdek]] told that story in her later book ''[[Letters to a Censor]]''.</text>
      <sha1>dfpgn51kmu7bas1yd8qxyggknt2xiq9</sha1>
    </revision>
  </page>
  <page>
    <title>The Rain Collector's Son</title>
    <ns>0</ns>
    <id>82</id>
    <revision>
      <id>1082</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1082</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="524" sha1="9b6xau4dv4cyvbcr4pxguxhu39opkb9" xml:space="preserve">'''''The Rain Collector's Son''''' is [[Chinedu Obiakwe]]'s first novel. It appeared in 1994. The narrator grows up at a weather station outside [[Tessoula]], in [[Ngembe]], and falsifies the readings to save his father's job. [[Kwabena Ofosure]] bought 500 copies of ''The Rain Collector's Son'' for village schools. A new edition came out from [[Oyande Books]], the press founded by [[Amara Diakonde]]. [[Chinedu Obiakwe|Obiakwe]], who is also the author of ''[[Harmattan Arithmetic]]'', has refused all offers to film it.</text>
      <sha1>9b6xau4dv4cyvbcr4pxguxhu39opkb9</sha1>
    </revision>
  </page>
  <page>
    <title>Umbeya</title>
    <ns>0</ns>
    <id>83</id>
    <redirect title="Umbeya Telecom" />
    <revision>
      <id>1083</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1083</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="28" sha1="byfmd5gi34gbqg3kjg9828uf4pcsdd0" xml:space="preserve">#REDIRECT [[Umbeya Telecom]]</text>
      <sha1>byfmd5gi34gbqg3kjg9828uf4pcsdd0</sha1>
    </revision>
  </page>
  <page>
    <title>Seven Borrowed Rooms</title>
    <ns>0</ns>
    <id>84</id>
    <revision>
      <id>1084</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1084</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="542" sha1="a25v1vp5rkr4it3d8yy2dk8fmll17gm" xml:space="preserve">'''''Seven Borrowed Rooms''''' is a 2009 comic novel by [[Anjali Devarkar]]. A young programmer moves from one lodging to another in [[Chandrapet]], always a week ahead of her landlord. Readers took the firm in the book for [[Indral Software]], the former employer of [[Anjali Devarkar|Devarkar]]. [[Kavya Ranganel]] said that she had enjoyed ''Seven Borrowed Rooms'', although her husband had not. [[Priya Nandakar]] read the book on the radio. Its success allowed [[Anjali Devarkar|Devarkar]] to write ''[[Night Shift Almanac]]'' full time.</text>
      <sha1>a25v1vp5rkr4it3d8yy2dk8fmll17gm</sha1>
    </revision>
  </page>
  <page>
    <title>The Heron Clock</title>
    <ns>0</ns>
    <id>85</id>
    <revision>
      <id>1085</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1085</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="510" sha1="pkqifyzg4wtt4kkwahj56sn28q9vhfo" xml:space="preserve">'''''The Heron Clock''''' is a short novel of 1959 about a watch repairer who is losing his sight. The author of ''The Heron Clock'', [[Noriko Sazanami]], concealed her identity for twenty years. Some reviewers attributed the book to [[Emiko Tachizawa]], the wife of [[Daisuke Morikage]]. [[Lucia Ferrandel]] translated ''The Heron Clock'' in 1974. It is often bound together with [[Noriko Sazanami|Sazanami]]'s ''[[Low Tide Diary]]''. [[Mei Lanqiao]] has acknowledged its influence on ''[[Lanterns Adrift]]''.</text>
      <sha1>pkqifyzg4wtt4kkwahj56sn28q9vhfo</sha1>
    </revision>
  </page>
  <page>
    <title>A Garden Under Ash</title>
    <ns>0</ns>
    <id>86</id>
    <revision>
      <id>1086</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1086</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="533" sha1="fawzsb21oy56ozyrvkri8vn4zzklbtf" xml:space="preserve">'''''A Garden Under Ash''''' is an autobiographical novel that [[Farid Golestari]] completed in 1988. It recalls a childhood in [[Qasrin]], a town in [[Darvash]], before the oil wells were sunk. [[Shirin Vafadari]] typed all five drafts for [[Farid Golestari|Golestari]]. Like [[Farid Golestari|Golestari]]'s earlier ''[[The Pomegranate Tax]]'', it could not be sold in [[Karzistan]] until 2005. The historian [[Reza Tabandar]] attacked ''A Garden Under Ash'' as sentimental. [[Red Heron Press]] of [[Montelvo]] has kept it in print.</text>
      <sha1>fawzsb21oy56ozyrvkri8vn4zzklbtf</sha1>
    </revision>
  </page>
  <page>
    <title>Murder at Low Water</title>
    <ns>0</ns>
    <id>87</id>
    <revision>
      <id>1087</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1087</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="568" sha1="1w0q76ymgs0eh2skdfjqf33rp8qmov4" xml:space="preserve">'''''Murder at Low Water''''' is a detective novel by [[Margaret Ashgrove]], first published by [[Lantern &amp; Finch]] in 1936. A tax inspector is found dead on the mudflats near [[Otterby]], with no footprints around him. [[Agnes Whitlaw]] checked the medical details of ''Murder at Low Water''. The same detective returns in ''[[The Curate's Umbrella]]'', which [[Margaret Ashgrove|Ashgrove]] wrote in 1951. [[Margaret Ashgrove|Ashgrove]] bought a motor car with the money from ''Murder at Low Water''. [[Owen Trevannick]] supplied a preface to the anniversary edition.</text>
      <sha1>1w0q76ymgs0eh2skdfjqf33rp8qmov4</sha1>
    </revision>
  </page>
  <page>
    <title>Slagheap Summer</title>
    <ns>0</ns>
    <id>88</id>
    <revision>
      <id>1088</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1088</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="569" sha1="rpvu22t54qdr1jo7cvwb9shmubwri7x" xml:space="preserve">[[Owen Trevannick (novelist)|Owen Trevannick]]'s novel '''''Slagheap Summer''''' was published in 1986. It is set during a strike at [[Pellbury Steel]], the company that [[Walter Grimsdyke]] founded in [[Pellbury]]. Four boys spend the holidays building a raft that they never launch. [[Moira Kettering]], who later wrote ''[[What the Weir Kept]]'', gave ''Slagheap Summer'' its first review. A stage version with [[Declan Furlow]] toured [[Carrick Downs]]. [[Owen Trevannick (novelist)|Trevannick]] returned to the same characters in his novel ''[[The Last Cooper]]''.</text>
      <sha1>rpvu22t54qdr1jo7cvwb9shmubwri7x</sha1>
    </revision>
  </page>
  <page>
    <title>The Long Thaw (film)</title>
    <ns>0</ns>
    <id>89</id>
    <revision>
      <id>1089</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1089</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="655" sha1="53lcrfjmt81wih9zws7ik1a8tnd7u0n" xml:space="preserve">{{Infobox film
| name = The Long Thaw
| director = [[Torvald Eskeby]]
| released = 1971
| runtime = 138 minutes
}}
'''''The Long Thaw''''' is a 1971 drama film directed by [[Torvald Eskeby]]. ''The Long Thaw'' stars [[Nils Ravndahl]] and [[Astrid Lunderby]]. A postman, snowed in for the winter, begins to answer the letters he cannot deliver.

== Production ==
The film was made at [[Kivijoki]] by [[Isbre Film]], a company based in [[Skarvik]]. [[Eero Salmikoski]], then aged nine, appears in ''The Long Thaw'' as the schoolboy. [[Torvald Eskeby|Eskeby]] mortgaged his house to pay for ''The Long Thaw''. [[Helmut Grassauer]] walked out of the premiere.</text>
      <sha1>53lcrfjmt81wih9zws7ik1a8tnd7u0n</sha1>
    </revision>
  </page>
  <page>
    <title>A Balcony in August</title>
    <ns>0</ns>
    <id>90</id>
    <revision>
      <id>1090</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1090</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="598" sha1="0n9iqnhxqjeck9peqnlsw9negrn4rvt" xml:space="preserve">'''''A Balcony in August''''' is a romantic comedy of 1975, written and directed by [[Beatriz Quintaval]]. [[Chiara Montefalo]] and [[Marco Tessarin]] star in ''A Balcony in August'' as neighbours who have not spoken for twenty years. The cast of ''A Balcony in August'' also includes [[Inês Valadrim]]. It was photographed in [[Belmonde]] by [[Nuno Esteveira]], a staff cameraman at [[Solmar Pictures]]. [[Marco Tessarin|Tessarin]] married [[Giulia Varnese]] on the last day of shooting. [[Renata Sobolik]] ranked ''A Balcony in August'' above ''[[Herring Weather]]'' in her survey of the decade.</text>
      <sha1>0n9iqnhxqjeck9peqnlsw9negrn4rvt</sha1>
    </revision>
  </page>
  <page>
    <title>Platform Eleven</title>
    <ns>0</ns>
    <id>91</id>
    <revision>
      <id>1091</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1091</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="625" sha1="e9le4tfgqjnixo1229dk6ckql1wx8bj" xml:space="preserve">'''''Platform Eleven''''' is a black-and-white comedy film by the director [[Bence Halmosy]]. Passengers wait for a train that has been abolished, and gradually form a government. ''Platform Eleven'' features [[Pavel Zorinsky]], [[Ewa Korbanska]] and [[Dragan Milovec]]. [[Morsk Railways]] lent the carriages without having read the script. [[Bence Halmosy|Halmosy]] was barred from attending a screening of ''Platform Eleven'' in [[Portaluna]]. Five years passed before [[Bence Halmosy|Halmosy]] was allowed to direct ''[[The Inspector Sleeps]]''. [[Dragan Milovec|Milovec]], who was born in [[Brezhava]], never acted again.</text>
      <sha1>e9le4tfgqjnixo1229dk6ckql1wx8bj</sha1>
    </revision>
  </page>
  <page>
    <title>Red Dust Wedding</title>
    <ns>0</ns>
    <id>92</id>
    <revision>
      <id>1092</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1092</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="644" sha1="9yd4q4ic4sx7uq86v1f8wntnj10q172" xml:space="preserve">'''''Red Dust Wedding''''' is a 2003 road film. [[Sekou Marandé]] directed ''Red Dust Wedding'' from his own screenplay. In ''Red Dust Wedding'', [[Zanele Mabuthe]] plays a bride who must cross the country by bus, and [[Idris Bamgode]] plays the driver. [[Nia Wambeke]], a schoolteacher born in [[Tessoula]], made her acting debut in ''Red Dust Wedding''. Shooting began in [[Mbalewa]] and ended at [[Ikwale]], a village in [[Ngembe]]. [[Umbeya Telecom]] paid for the prints. [[Sekou Marandé|Marandé]] next directed ''[[Market Day Blues]]''. [[Idris Bamgode|Bamgode]] afterwards appeared with [[Adaeze Nwokolie]] in ''[[Market Day Blues]]''.</text>
      <sha1>9yd4q4ic4sx7uq86v1f8wntnj10q172</sha1>
    </revision>
  </page>
  <page>
    <title>The Elephant Post</title>
    <ns>0</ns>
    <id>93</id>
    <revision>
      <id>1093</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1093</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="570" sha1="9fnksk57mfcga0n4rqwlf1qe85nyr9v" xml:space="preserve">'''''The Elephant Post''''' is a musical adventure film released in 1995. Directed by [[Vikram Talwalde]], ''The Elephant Post'' ran for 60 weeks in [[Chandrapet]]. [[Rohan Kapadri]] heads the cast of ''The Elephant Post'', supported by [[Priya Nandakar]] and [[Meera Sundaral]]. The sets were built at the headquarters of [[Monsoon Gate Studios]] in [[Tiruvelam]]. [[Meera Sundaral|Sundaral]] came out of retirement at the request of her husband, [[Vikram Talwalde|Talwalde]]. [[Anjali Devarkar]] parodies ''The Elephant Post'' in her novel ''[[Night Shift Almanac]]''.</text>
      <sha1>9fnksk57mfcga0n4rqwlf1qe85nyr9v</sha1>
    </revision>
  </page>
  <page>
    <title>Lanterns Adrift</title>
    <ns>0</ns>
    <id>94</id>
    <revision>
      <id>1094</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1094</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="513" sha1="nel19e9gc3yuspevhdpmxcyfkc9e1or" xml:space="preserve">'''''Lanterns Adrift''''' is a 2006 film directed by [[Mei Lanqiao]]. Two sisters, played in ''Lanterns Adrift'' by [[Hana Kirisawa]] and [[Sora Minegawa]], return to sell their father's boat. [[Rohan Kapadri]] has a brief role in ''Lanterns Adrift'' as the buyer. The film was shot in [[Namdao]], on the coast of [[Hoshimi]], with a crew of eight. [[Beatriz Quintaval]] championed ''Lanterns Adrift'' abroad. [[Hana Kirisawa|Kirisawa]] was cast again in ''[[Quiet Machinery]]'', the next film by [[Mei Lanqiao]].</text>
      <sha1>nel19e9gc3yuspevhdpmxcyfkc9e1or</sha1>
    </revision>
  </page>
  <page>
    <title>The Apricot Road</title>
    <ns>0</ns>
    <id>95</id>
    <revision>
      <id>1095</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1095</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="601" sha1="fhy1znc5fqny6wm4qm2hylhlxjdrmex" xml:space="preserve">'''''The Apricot Road''''' is a 2009 drama, the second film directed by [[Leyla Demirsay]]. ''The Apricot Road'' stars [[Omar Halabani]] alongside [[Yasmin Kharrazad]] and [[Cem Yalduran]]. A lorry driver has three days to carry a ripening load from [[Ulubel]] to [[Mehrazan]]. The costumes were donated by [[Parisa Daneshkar]]. [[Leyla Demirsay|Demirsay]] and [[Omar Halabani|Halabani]] drove the route twice before filming. Some scenes were made in [[Belisar]], the village where [[Omar Halabani|Halabani]] was born. [[Tashmar Mining]] objected to the way ''The Apricot Road'' showed its waste tips.</text>
      <sha1>fhy1znc5fqny6wm4qm2hylhlxjdrmex</sha1>
    </revision>
  </page>
  <page>
    <title>Fog Signal (1998 film)</title>
    <ns>0</ns>
    <id>96</id>
    <revision>
      <id>1096</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1096</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="608" sha1="32hhwegzoyb1a01ad688oejlnfc0gg2" xml:space="preserve">'''''Fog Signal''''' is a 1998 thriller directed by [[Harriet Colquist]] and starring [[Declan Furlow]]. [[Zanele Mabuthe]] and [[Fiona Strathearne]] co-star in ''Fog Signal''. The story concerns a ferry that arrives at [[Kilbrannock]] with one passenger too many. It was produced by [[Cobalt Road Films]], the [[Kingsmere]]-based company that [[Harriet Colquist|Colquist]] had founded. [[Philip Garrowby]] found the ending of ''Fog Signal'' incomprehensible. [[Fiona Strathearne|Strathearne]] went on to act in ''[[A Decent Burial]]''. [[Declan Furlow|Furlow]] says that he has never watched ''Fog Signal''.</text>
      <sha1>32hhwegzoyb1a01ad688oejlnfc0gg2</sha1>
    </revision>
  </page>
  <page>
    <title>The Ninth Lighthouse</title>
    <ns>0</ns>
    <id>97</id>
    <revision>
      <id>1097</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1097</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="588" sha1="pzpiabhp79fl0ruacuq4yrt41kh1nym" xml:space="preserve">'''''The Ninth Lighthouse''''' is a 2010 mystery film. It was financed jointly in [[Estmark]] and [[Sundhara]]. [[Tobias Wendelin]], who was born in [[Rothenau]], directed ''The Ninth Lighthouse''. [[Nils Ravndahl]] gave his final performance in ''The Ninth Lighthouse'', with [[Hana Kirisawa]] and [[Julian Oakeshaw]] in supporting parts. [[Tobias Wendelin|Wendelin]]'s wife, [[Mei Lanqiao]], suggested the ending. The lamp was a working replica built by [[Lumora]]. [[Birgit Falkenro]] claimed that the plot had been taken from her novel ''[[The Glass Orchard]]'', but dropped her suit.</text>
      <sha1>pzpiabhp79fl0ruacuq4yrt41kh1nym</sha1>
    </revision>
  </page>
  <page>
    <title>Lantern and Finch</title>
    <ns>0</ns>
    <id>98</id>
    <redirect title="Lantern &amp; Finch" />
    <revision>
      <id>1098</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1098</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="29" sha1="2su7uv6f4niq7q5ifec2hqhloo7d2j8" xml:space="preserve">#REDIRECT [[Lantern &amp; Finch]]</text>
      <sha1>2su7uv6f4niq7q5ifec2hqhloo7d2j8</sha1>
    </revision>
  </page>
  <page>
    <title>Carnival of Clerks</title>
    <ns>0</ns>
    <id>99</id>
    <revision>
      <id>1099</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1099</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="704" sha1="fz33vbh4tr1kvpl1mcn8qhxtgdxjy0e" xml:space="preserve">'''''Carnival of Clerks''''' is a 1963 farce that was produced and directed by [[Aurelio Bastrani]]. The leading players in ''Carnival of Clerks'' are [[Chiara Montefalo]], [[Pavel Zorinsky]] and the young [[Marco Tessarin]]. The staff of a ministry, locked in over a holiday weekend, hold a masked ball. Its cost nearly ruined [[Solmar Pictures]], the studio [[Aurelio Bastrani|Bastrani]] had founded. [[Gaspard Thévelin]] wrote that ''Carnival of Clerks'' was less amusing than a real ministry. A restored print was shown in [[Montelvo]] in 2013. [[Chiara Montefalo|Montefalo]] and [[Marco Tessarin|Tessarin]] were reunited in ''[[A Balcony in August]]'', under the direction of [[Beatriz Quintaval]].</text>
      <sha1>fz33vbh4tr1kvpl1mcn8qhxtgdxjy0e</sha1>
    </revision>
  </page>
  <page>
    <title>Brekkand Shipping</title>
    <ns>0</ns>
    <id>100</id>
    <revision>
      <id>1100</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1100</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="691" sha1="hzsdahifa8qory1a4z964ynp9mluzag" xml:space="preserve">{{Infobox company
| name = Brekkand Shipping
| founded = 1946
| hq_location = [[Tromsund]]
}}
'''Brekkand Shipping''' is a cargo line headquartered in [[Tromsund]], [[Estmark]]. Brekkand Shipping was founded in 1946 by [[Sigrun Brekkand]], a graduate of the [[Tromsund Institute of Technology]]. Her husband, [[Anders Holmqvar]], served Brekkand Shipping as senior captain until he died at [[Eldvik]] in 1970. The line carries cocoa from [[Port Adanse]] and cars from [[Takamizu]]. Most of its ships were built by [[Seonpo Marine]]. [[Karin Vestergren]] has been chief executive of Brekkand Shipping since 2011. Dockers in [[Tromsund]] struck against Brekkand Shipping for six weeks in 1984.</text>
      <sha1>hzsdahifa8qory1a4z964ynp9mluzag</sha1>
    </revision>
  </page>
  <page>
    <title>Veltra</title>
    <ns>0</ns>
    <id>101</id>
    <revision>
      <id>1101</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1101</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="587" sha1="6tmubfc0z0rj75k2kfd2qcyxtxruhxd" xml:space="preserve">'''Veltra''', formerly '''Veltra Optical''', is a manufacturer of lenses and microscopes based in [[Aldenbruck]]. The founders of Veltra, [[Matthias Orlbach]] and [[Femke Daalhuis]], had both worked for [[Strand &amp; Pohl]]. Veltra bought that firm in 1980 but left its head office in [[Wesselheim]]. [[Aino Kervala]] was a research director at Veltra for eleven years. Veltra has a second factory at [[Rothenau]], in [[Lindmark]]. Its lenses were used to film ''[[The Long Thaw]]''. Its main competitor is [[Yunhai Electronics]], founded by [[Peng Shaolu]] and headquartered in [[Yunhai]].</text>
      <sha1>6tmubfc0z0rj75k2kfd2qcyxtxruhxd</sha1>
    </revision>
  </page>
  <page>
    <title>Lantern &amp; Finch</title>
    <ns>0</ns>
    <id>102</id>
    <revision>
      <id>1102</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1102</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="638" sha1="hpfcfdqbikc5c8t1mqucc45y9x3bq7i" xml:space="preserve">'''Lantern &amp; Finch''' is an independent publishing house in [[New Averland]]. [[Edith Marchbank]], who had studied at [[Ellery College]], started Lantern &amp; Finch with two employees and a hand press. The offices of Lantern &amp; Finch have always been in [[Kingsmere]]. [[Arthur Penhallam]] worked at Lantern &amp; Finch for forty years. Its list includes ''[[The Curate's Umbrella]]'' by [[Margaret Ashgrove]] and ''[[The Last Cooper]]'' by [[Owen Trevannick (novelist)|Owen Trevannick]]. In 1999 Lantern &amp; Finch fought off a takeover by [[Courier Media Group]]. A portrait of [[Edith Marchbank|Marchbank]] hangs on the stairs at Lantern &amp; Finch.</text>
      <sha1>hpfcfdqbikc5c8t1mqucc45y9x3bq7i</sha1>
    </revision>
  </page>
  <page>
    <title>Solmar Pictures</title>
    <ns>0</ns>
    <id>103</id>
    <revision>
      <id>1103</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1103</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="539" sha1="ox7e9w82f043fxq5ketn0hdq7fukuua" xml:space="preserve">'''Solmar Pictures''' is a film studio with headquarters in [[Portaluna]]. Founded by [[Aurelio Bastrani]] in 1948, Solmar Pictures became the largest producer in [[Corvalia]]. Both [[Torvald Eskeby]] and [[Beatriz Quintaval]] began their careers as employees of Solmar Pictures. The studio's last great success was ''[[The Widow's Regatta]]'', with [[Giulia Varnese]] in the title role. A fire in 1988 destroyed the back lot at [[Marisola]]. Solmar Pictures now distributes the films of [[Monsoon Gate Studios]] and [[Cobalt Road Films]].</text>
      <sha1>ox7e9w82f043fxq5ketn0hdq7fukuua</sha1>
    </revision>
  </page>
  <page>
    <title>Kovatek</title>
    <ns>0</ns>
    <id>104</id>
    <revision>
      <id>1104</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1104</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="560" sha1="kaooi9uquavg5gtt2vcgo83e4j9vsnc" xml:space="preserve">'''Kovatek''' is an engineering company in [[Drevania]] that makes lathes and presses. [[Radomir Kovalenc]], a former employee of [[Morsk Railways]], founded Kovatek. Kovatek is based in [[Velgrad]] and has a foundry in [[Lesnovar]]. The state seized the firm in 1961 and returned it thirty years later. [[Dmitri Volkanov]], who was educated at [[Velgrad Polytechnic]], joined Kovatek as an apprentice and now manages it. Customers of Kovatek include [[Morikage Motors]] and [[Pellbury Steel]]. In 2008 Kovatek was fined for polluting the river at [[Velgrad]].</text>
      <sha1>kaooi9uquavg5gtt2vcgo83e4j9vsnc</sha1>
    </revision>
  </page>
  <page>
    <title>Umbeya Telecom</title>
    <ns>0</ns>
    <id>105</id>
    <revision>
      <id>1105</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1105</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="491" sha1="est16z5ao6zxiv5691jboj2z15cdoef" xml:space="preserve">'''Umbeya Telecom''', usually called '''Umbeya''', is the largest mobile telephone operator in [[Tambesi]]. Umbeya Telecom was established in 1998 by [[Wanjiru Odemba]]. From its headquarters in [[Kisandu]], Umbeya runs some 4,000 masts. The first of them linked [[Oyande]] and [[Mbalewa]], two towns in [[Lokoro Province]]. [[Folake Adeyanmi]] is the chief engineer of Umbeya Telecom. Umbeya sponsors the runner [[Musa Danjiri]]. Talks on a merger with [[Nyeruka Power]] broke down in 2015.</text>
      <sha1>est16z5ao6zxiv5691jboj2z15cdoef</sha1>
    </revision>
  </page>
  <page>
    <title>Indral Software</title>
    <ns>0</ns>
    <id>106</id>
    <revision>
      <id>1106</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1106</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="599" sha1="et96ks3qh700fg8a9yl4g46zph9cpyy" xml:space="preserve">'''Indral Software''' is a developer of billing and booking systems. Indral Software is headquartered in [[Chandrapet]], [[Kalinadu]]. A married couple, [[Kavya Ranganel]] and [[Tarun Meshwani]], set up Indral Software in their spare bedroom. Its first contract came from [[Averline]], where [[Tarun Meshwani|Meshwani]] had once worked. In 2018 Indral Software hired [[Sunita Bhalerkar]], an alumna of the [[Chandrapet Institute of Science]], as its managing director. Indral Software has branches in [[Halmora]] and [[Thornwick]]. The [[Bank of Tarvas]] sued Indral Software after a failed upgrade.</text>
      <sha1>et96ks3qh700fg8a9yl4g46zph9cpyy</sha1>
    </revision>
  </page>
  <page>
    <title>Morikage Motors</title>
    <ns>0</ns>
    <id>107</id>
    <revision>
      <id>1107</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1107</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="551" sha1="bumvh6mwg0w42cuv6ncb5kotc9zakvb" xml:space="preserve">'''Morikage Motors''' is a vehicle manufacturer in [[Sundhara]], with its head office at [[Takamizu]]. [[Daisuke Morikage]] began Morikage Motors by fitting surplus pump engines to bicycles. The designer [[Takumi Harukaze]], who spent his whole career at Morikage Motors, drew its three-wheeled van. An assembly plant opened at [[Bandoro]] in [[Tambesi]] in 1982. [[Linh Truvan]] used a fleet of the vans as travelling clinics.

== Output ==
{| class="wikitable"
! Year !! Vehicles built
|-
| 1950 || 3,100
|-
| 1980 || 410,000
|-
| 2010 || 960,000
|}</text>
      <sha1>bumvh6mwg0w42cuv6ncb5kotc9zakvb</sha1>
    </revision>
  </page>
  <page>
    <title>Zarvand Textiles</title>
    <ns>0</ns>
    <id>108</id>
    <revision>
      <id>1108</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1108</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="512" sha1="mki27upf5f85pjc5sqe6f46nw2frmqf" xml:space="preserve">'''Zarvand Textiles''' is a maker of carpets and printed cloth. The company takes its name from [[Zarvand]], the town in [[Darvash]] where its founder, [[Parisa Daneshkar]], was born. Since 1970 Zarvand Textiles has been based in [[Mehrazan]]. [[Nadia Boulkari]] works for Zarvand Textiles as head of design. Wool is bought in [[Sarykent]], the mountain province of [[Karzistan]], and dyes are imported from [[Sundhara]]. [[Parisa Daneshkar|Daneshkar]] sold her shares in Zarvand Textiles to the weavers in 2001.</text>
      <sha1>mki27upf5f85pjc5sqe6f46nw2frmqf</sha1>
    </revision>
  </page>
  <page>
    <title>Averline Airways</title>
    <ns>0</ns>
    <id>109</id>
    <revision>
      <id>1109</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1109</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="627" sha1="j7x9zy2lhcpf3hbaxv0fkiarp1yp96z" xml:space="preserve">'''Averline Airways''' is the national airline of [[New Averland]]. The headquarters of Averline Airways are at [[Fort Ellery]], a city in [[Carrick Downs]]. [[Colm Hartigale]] founded Averline Airways in 1951 with one flying boat. After [[Colm Hartigale|Hartigale]] died at [[Otterby]], his widow, [[Maeve Dunleary]], ran the company for twelve years. Averline Airways serves [[Aldenbruck]], [[Portaluna]] and [[Mehrazan]], among other cities. [[Simon Thackwray]], a pilot employed by Averline Airways, landed an airliner on the beach at [[Kilbrannock]] in 2006. [[Quillon Insurance]] at first refused to pay for the aircraft.</text>
      <sha1>j7x9zy2lhcpf3hbaxv0fkiarp1yp96z</sha1>
    </revision>
  </page>
  <page>
    <title>Tessoula Cocoa Company</title>
    <ns>0</ns>
    <id>110</id>
    <revision>
      <id>1110</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1110</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="559" sha1="jwfutekzu2i2qzc4ogdgouq5z4oli0y" xml:space="preserve">The '''Tessoula Cocoa Company''' is an exporter owned by about 60,000 growers in [[Tambesi]]. The Tessoula Cocoa Company was the creation of [[Kwabena Ofosure]], who had trained at [[Ngembe Agricultural College]]. Despite its name, the Tessoula Cocoa Company is headquartered in [[Port Adanse]]. Its warehouses are in [[Tessoula]] and [[Bandoro]], both in [[Ngembe]]. [[Esther Nakalembo]] has worked for the Tessoula Cocoa Company since 1990 and became its director in 2012. Most of the crop is sold to [[Ferrant Foods]], whose head office is in [[Aubrenne]].</text>
      <sha1>jwfutekzu2i2qzc4ogdgouq5z4oli0y</sha1>
    </revision>
  </page>
  <page>
    <title>Bank of Tarvas</title>
    <ns>0</ns>
    <id>111</id>
    <revision>
      <id>1111</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1111</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="574" sha1="tciiv1t4xjmadkr8t1co4dxxnt9zx8l" xml:space="preserve">The '''Bank of Tarvas''' is a savings bank based in [[Halmora]]. Its founder, [[Ilona Verbenyi]], accepted beehives and sewing machines as security. The first branches opened in [[Szelvar]] and [[Orlesti]], two market towns in [[Tarvas]]. The Bank of Tarvas is the oldest surviving bank in [[Drevania]]. [[Andrei Munteanov]], born in [[Orlesti]] and educated at [[Halmora University]], was chief economist at the Bank of Tarvas until 2020. The bank lent [[Radomir Kovalenc]] the money for his first workshop. It also paid for the restoration of ''[[The Inspector Sleeps]]''.</text>
      <sha1>tciiv1t4xjmadkr8t1co4dxxnt9zx8l</sha1>
    </revision>
  </page>
  <page>
    <title>University of Aldenbruck</title>
    <ns>0</ns>
    <id>112</id>
    <revision>
      <id>1112</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1112</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="577" sha1="kg0zy21okco6ktyemwzz1r3amg71vud" xml:space="preserve">The '''University of Aldenbruck''' is the oldest university in [[Estmark]]. It received its charter in 1534. The University of Aldenbruck has its seat in [[Aldenbruck]] and keeps an observatory at [[Marlbeck]], a village in [[Lindmark]].

== People ==
[[Matthias Orlbach]] and [[Emilio Zubarra]] studied at the University of Aldenbruck. [[Oksana Belavych]] taught at the University of Aldenbruck for 27 years. [[Joris Vanterpol]] has ridiculed the University of Aldenbruck in several interviews. [[Milena Drozdek]] gave a guest lecture there in 1990.

[[Category:Universities]]</text>
      <sha1>kg0zy21okco6ktyemwzz1r3amg71vud</sha1>
    </revision>
  </page>
  <page>
    <title>Veltra Optical</title>
    <ns>0</ns>
    <id>113</id>
    <redirect title="Veltra" />
    <revision>
      <id>1113</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1113</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="20" sha1="5r12eaisvslzakoiwpp73nlm6wptd75" xml:space="preserve">#REDIRECT [[Veltra]]</text>
      <sha1>5r12eaisvslzakoiwpp73nlm6wptd75</sha1>
    </revision>
  </page>
  <page>
    <title>Tromsund Institute of Technology</title>
    <ns>0</ns>
    <id>114</id>
    <revision>
      <id>1114</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1114</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="616" sha1="nxbpwjbe6fko3yggyqld126w65dqpe0" xml:space="preserve">The '''Tromsund Institute of Technology''' is a technical university based in [[Tromsund]]. [[Henrik Aasgren]], a harbour engineer born in [[Hallstrup]], founded the Tromsund Institute of Technology in 1879. Its ice tank is the largest in [[Estmark]] and is hired by shipbuilders from as far away as [[Yunhai]]. Alumni of the Tromsund Institute of Technology include [[Minjae Hwangbok]], [[Karin Vestergren]] and [[Aino Kervala]]. [[Sigrun Brekkand]] left her library to the Tromsund Institute of Technology. Students may spend a year at [[Velgrad Polytechnic]] or [[Takamizu University]].

[[Category:Universities]]</text>
      <sha1>nxbpwjbe6fko3yggyqld126w65dqpe0</sha1>
    </revision>
  </page>
  <page>
    <title>University of Portaluna</title>
    <ns>0</ns>
    <id>115</id>
    <revision>
      <id>1115</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1115</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="656" sha1="phca5ewxcl1pl9gpai51z2xkm0yw8qt" xml:space="preserve">The '''University of Portaluna''' is a public university in [[Corvalia]]. The administration of the University of Portaluna is housed in a former customs hall in [[Portaluna]]. [[Paloma Irigaro]] graduated from the University of Portaluna before founding [[Red Heron Press]]. The literary historian [[Carmen Olivarre]] has been on the faculty of the University of Portaluna since 1994. A marine station is maintained at [[Santa Irena]] in [[Costa Brena]]. In 1977 students occupied the library to protest against a visit by [[Erlan Zhumatai]]. [[Orvia Pharmaceuticals]], the firm founded by [[Emilio Zubarra]], endows two chairs.

[[Category:Universities]]</text>
      <sha1>phca5ewxcl1pl9gpai51z2xkm0yw8qt</sha1>
    </revision>
  </page>
  <page>
    <title>Velgrad Polytechnic</title>
    <ns>0</ns>
    <id>116</id>
    <revision>
      <id>1116</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1116</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="596" sha1="fljj3vewol6s564lf82ew2u0kdyxoo3" xml:space="preserve">'''Velgrad Polytechnic''' is an engineering school whose main campus is in [[Velgrad]]. Velgrad Polytechnic was established by [[Stanimir Orlovac]], a bridge builder employed by [[Morsk Railways]]. [[Vesna Jarulic]] was the first woman to hold a professorship at Velgrad Polytechnic. Among those who studied at Velgrad Polytechnic were [[Timur Saparkul]], a citizen of [[Karzistan]], and the actor [[Pavel Zorinsky]]. Surveying is taught each summer at [[Dobrenik]] in [[Upper Morsk]]. [[Bence Halmosy]] once hid a banned film in the boiler room of Velgrad Polytechnic.

[[Category:Universities]]</text>
      <sha1>fljj3vewol6s564lf82ew2u0kdyxoo3</sha1>
    </revision>
  </page>
  <page>
    <title>University of Kisandu</title>
    <ns>0</ns>
    <id>117</id>
    <revision>
      <id>1117</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1117</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="623" sha1="mydc410vntp262g5216hdyb8szmfqsk" xml:space="preserve">The '''University of Kisandu''' is the principal university of [[Tambesi]]. [[Josiah Mwendaka]], who was born in [[Oyande]] and educated at [[Ellery College]], founded the University of Kisandu in 1956. The University of Kisandu is based on a ridge in the north of [[Kisandu]]. [[Baraka Simiyo]] and [[Musa Danjiri]] both attended the University of Kisandu. The University of Kisandu employs [[Chinedu Obiakwe]] as a professor. In 2010 [[Wanjiru Odemba]] opened a new sports hall at the University of Kisandu. Its oldest rival in football is [[Ngembe Agricultural College]], based in [[Bandoro]].

[[Category:Universities]]</text>
      <sha1>mydc410vntp262g5216hdyb8szmfqsk</sha1>
    </revision>
  </page>
  <page>
    <title>Chandrapet Institute of Science</title>
    <ns>0</ns>
    <id>118</id>
    <revision>
      <id>1118</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1118</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="603" sha1="5ep7ebuoddh6ohgrwxdxpulkxw4l1mx" xml:space="preserve">The '''Chandrapet Institute of Science''' is a research university in [[Sundhara]]. The Chandrapet Institute of Science owes its foundation to the physicist [[Lalitha Venkatar]], who sold her family's land to build it. [[Lalitha Venkatar|Venkatar]] was born in [[Tiruvelam]] and had taken her doctorate at the [[University of Aldenbruck]]. [[Peng Shaolu]] was a student at the Chandrapet Institute of Science in the 1960s. The virology department of the Chandrapet Institute of Science is headed by [[Linh Truvan]]. [[Oksana Belavych]] visited in 1985 and praised the canteen.

[[Category:Universities]]</text>
      <sha1>5ep7ebuoddh6ohgrwxdxpulkxw4l1mx</sha1>
    </revision>
  </page>
  <page>
    <title>Mehrazan State University</title>
    <ns>0</ns>
    <id>119</id>
    <revision>
      <id>1119</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1119</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="600" sha1="2nl338yik0f3gx2qszrdzfrd8t1uqwr" xml:space="preserve">'''Mehrazan State University''' is the largest university in [[Karzistan]], with about 40,000 students. Mehrazan State University is headquartered in [[Mehrazan]] and has a second campus in [[Zarvand]]. It admitted women in 1951, long after the [[Ozankent Medical Academy]]. [[Reza Tabandar]], who received his degree from Mehrazan State University, wrote its official history. [[Reza Tabandar|Tabandar]] died in [[Belisar]] before the last volume appeared. [[Timur Saparkul]] taught geology at Mehrazan State University. [[Darvash Oil]] pays for the school of engineering.

[[Category:Universities]]</text>
      <sha1>2nl338yik0f3gx2qszrdzfrd8t1uqwr</sha1>
    </revision>
  </page>
  <page>
    <title>Ellery College</title>
    <ns>0</ns>
    <id>120</id>
    <revision>
      <id>1120</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1120</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="599" sha1="91bwplsaem3bxnme14b5fgjfsmfm2f6" xml:space="preserve">'''Ellery College''' is a small liberal arts college based in [[Fort Ellery]], [[New Averland]]. [[Thaddeus Pellow]], a wool merchant, founded Ellery College in 1842 at the urging of his wife, [[Louisa Crandell]]. [[Thaddeus Pellow|Pellow]] was born in [[Thornwick]] and died in [[Fort Ellery]]. [[Moira Kettering]] studied at Ellery College. Every spring Ellery College rows against [[Kingsmere University]] at [[Glenmorrow]], a town in [[Carrick Downs]]. [[Philip Garrowby]], a professor at [[Kingsmere University]], has called Ellery College a boat club with a library.

[[Category:Universities]]</text>
      <sha1>91bwplsaem3bxnme14b5fgjfsmfm2f6</sha1>
    </revision>
  </page>
  <page>
    <title>Category:Universities</title>
    <ns>14</ns>
    <id>121</id>
    <revision>
      <id>1121</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor>
        <username>Sample</username>
        <id>1</id>
      </contributor>
      <origin>1121</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="72" sha1="m1pv6q499zvupleha7fvvm9xpeqc381" xml:space="preserve">This category lists universities, colleges and institutes of technology.</text>
      <sha1>m1pv6q499zvupleha7fvvm9xpeqc381</sha1>
    </revision>
  </page>
</mediawiki>
