# The words for people, in text that has no tags. Each list is in lower case, without accents.

variants:                 # by set, further spellings of its forms
  hij: {subject: ie -ie 'ie, object: "'m 'em", possessive: z'n zn, independent: zijne}
  zij: {subject: ze, object: d'r, possessive: d'r heur, independent: hare}
emphatic_ending: zelf     # hijzelf, haarzelf
plurals: ze zij zijzelf   # forms that are also plural, besides those in pack.yaml
anyones: die diens        # also said of people who do not use them, so never a mistake
relatives: die            # also a relative pronoun, or a determiner
other_words: zijn haar die d'r zeer dij  # forms that are also another kind of word

first_person: ik 'k ikke ikzelf mij me mijn m'n mn mezelf mijzelf
second_person: jij je jou jouw jijzelf jezelf u uw
plural_subjects: we wij  # whose verbs fit a plural zij, of which corpora have too few

articles: de het een 't den  # the usual definite one first, and then the neuter one
indefinite_articles: een 'n
quantifiers: elk elke ieder iedere iedereen iemand niemand geen welk welke  # said again, they mean another
neuter_endings: je kind lid hoofd slachtoffer model talent wijf  # of nouns for a person
particles: van de der den ter ten te het 't von el al da di du le la  # within a name
titles: >
  meneer mijnheer mevrouw juffrouw heer dokter professor oom tante dhr mevr mw mx dr prof mr ds
lower_case_titles: true   # within a sentence
generations: jr sr junior senior ii iii iv  # after a name, which a relative has too
genitive_endings: "'s s"  # that are written as one word with a name
genitives:                # by the first pattern that a name's end matches
  "([sxz]|sh|ce)": "'"
  "([^aeiou][iuy]|[^a]a|[^o]o|[.])": "'s"
  "": s
headings: >               # that open a line as a speaker's name does
  onderwerp betreft datum tijd van aan cc bcc verzonden aanwezig afwezig actie besluit titel naam
  voornaamwoorden locatie plaats adres telefoon bron voorbeeld opmerking bijlage notulist ps

one_person: >             # besides those in nouns.csv; hen after one of these is singular
  iemand niemand persoon kind ouder partner collega student leerling docent arts huisarts auteur
  schrijver artiest kunstenaar voorzitter medewerker klant patient client kandidaat huisgenoot

after_an_object: >        # where a possessive would be followed by its noun
  de het een dat die dit deze geen en of maar want om te in op aan van voor met naar bij uit over
  door tot niet nog al ook wel toch weer even er daar hier nu toen als zo iets niets wat nooit
  is was heeft had hebben zijn haar hij zij ze ik je we

# For telling of whom a noun is said.
possessives: mijn m'n jouw uw onze ons jullie hun
copulas: is was ben bent wordt werd word blijft bleef geworden geweest
fillers: ook nog nu al zelf wel toen inmiddels bovendien daarnaast tevens echter sindsdien onlangs pas net
relative_words: die dat
comparisons: als
joins: en maar
of: van
denials: geen niet nooit

introduction: Deze tekst gaat over  # before the name of someone whom a reply need not name
