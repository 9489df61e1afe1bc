# The words for people, in text that has no tags. lang/nl/people.yaml explains the keys.

variants:
  they: {reflexive: themselves}
plurals: theirs themselves em
other_words: em ne ae

first_person: i me my mine myself
second_person: you your yours yourself

articles: the a an
indefinite_articles: a an another one
quantifiers: >
  each every any some no either neither someone somebody anyone anybody everyone everybody nobody
particles: al bin da de del der di du ibn la le van von
titles: >
  mr mrs ms mx dr prof rev miss sir dame lady lord madame monsieur mister professor captain uncle aunt
generations: jr sr junior senior ii iii iv
genitives: {"": "'s"}
nouns_have_genitive: true
headings: >
  note notes subject date time from to cc bcc re sent present absent action decision title name
  pronouns location address phone email source example warning update summary ps

one_person: >
  someone somebody anyone anybody person child kid parent partner sibling spouse friend colleague
  student teacher doctor nurse author writer artist activist musician actor poet chair manager
  employee customer client patient candidate applicant roommate user

after_an_object: >
  a an the this that these those some any no to in on at of for from with by as into about up down
  out off over away again and but or if when while because so not is was were had has would will
  he she i you it they we his her my your their what how why where who there here now too
  after before since until through than yesterday today tomorrow something anything nothing

possessives: my your our their its
copulas: is was am are were 's 're 'm be been being became become becomes remains remained
fillers: also now still already then once recently just both herself himself has have had will 've 'll
relative_words: who
comparisons: as
joins: and but
of: of
denials: not n't no never longer

introduction: This text is about
