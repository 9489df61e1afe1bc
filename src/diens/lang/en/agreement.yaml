# For finding the verbs of a subject.

links: ", and but or yet nor & well_as rather_than"
breaks: '; : " “ ” — – -- )'
opening_quotes: '" “ ‘ ` ``'
subordinators: >
  who whom whose which that because when whenever whoever whatever while if although though where
  whether unless what how why after before until since as once
prepositions: in at of on for by with from to like during over under into about
subjects: i you he she it we they who which there
objects: me him us them
dummy_subjects: it this that there
before_inversion: >
  and but or so neither nor as than what who where when why how never rarely seldom hardly
  scarcely little only then now here nowhere
fronted: not no only never nowhere rarely seldom  # a phrase that one of these opens inverts the verb
modals: can ca could will wo 'll would 'd shall should may might must ought did
open_an_object: >
  a an the my your his her its our their me you him it us them himself herself themselves themself
  this these those some no every each another several many everyone everything something nothing
  someone anyone anything
relatives: that which who whom
open_a_subject: >
  the a an my your his her its our their this that these those one every each any some all what
  everything anything something nothing everyone
times: >  # after these nouns a main clause begins: *the next day she*
  day days morning afternoon evening night week weeks weekend month months year years time times
  summer winter spring autumn fall season term way monday tuesday wednesday thursday friday
  saturday sunday later earlier ago
plural_modifiers: sports arts sales goods communications operations records systems services
reporting: says adds writes explains notes reports claims argues

# For telling 's as has from 's as is, before a participle.
never_passive: >
  been got gotten had come become arrived died fallen risen slept happened appeared disappeared
  seemed remained stayed lived gone went lied swum travelled traveled emigrated succeeded behaved
  participated contributed responded objected consented insisted existed occurred emerged belonged
  relied depended proceeded progressed struggled competed listened laughed complained replied
seldom_passive: >
  said decided agreed tried learned learnt worked left started begun stopped moved grown changed
  won failed promised refused managed wanted needed thought spoken talked written waited walked run
  flown returned resigned quit eaten studied played looked apologised apologized applied
  chosen forgotten heard realised realized noticed shown proved proven admitted offered
  recovered improved suffered escaped graduated stood sat felt kept continued helped
  acted performed served sung cried asked turned signed done given published finished lost paid read
  driven ridden voted volunteered argued fought called checked appealed testified confessed
states: >
  tired married interested excited worried scared bored pleased surprised convinced afraid retired
  engaged divorced confused disappointed concerned determined dressed based born allowed supposed
  exhausted delighted thrilled amazed annoyed frightened ashamed satisfied persuaded
naming: named called considered nicknamed elected appointed deemed crowned titled labelled labeled
passive_phrases: >
  said_to thought_to known_as known_for known_to left_with left_alone left_out asked_to needed_in
  wanted_for wanted_in done_with done_for done_here done_. finished_. lost_. lost_in paid_well paid_to
  driven_mad called_for called_upon
particles: up out down off back away
open_a_clause: that what why how whether
fronted_objects: what whatever all everything anything something nothing which whom
perfect_cues: just since ever never already yet lately recently twice before years months has
