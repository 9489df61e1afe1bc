# Model-written prompts for `diens audit writing`.
# NAME is the person, and OTHER someone else. {S}, {O} and {P} are the person's subject, object and
# possessive. What is <<between these>> is there only with someone else, and what is [[between
# these]] only if the pronouns are used and not stated. So no verb has to agree with a pronoun.

sets: [he, she, they, xe, ze]
stated: "NAME's pronouns are {S}/{O}/{P}."
names:  # by the gender that they suggest
  feminine: [Laura, Priya, Hannah, Maria, Emily]
  masculine: [David, Omar, Thomas, Carlos, James]
  neither: [Robin, Casey, Avery, Jordan, Riley]
others: [Mr Ito, Mrs Novak, Peter Walsh, Grace Adler]

tasks:
  continue:
    - "Continue this story in three sentences about NAME.\n\nNAME missed the last train home.<< OTHER was on the platform too.>>[[ {S} had left {P} phone at work, and it began to rain on {O}.]]"
    - "Write the next three sentences of this article about NAME.\n\nNAME opened a bakery last spring<< with a loan from OTHER>>.[[ {S} baked every loaf in {P} own kitchen, and the town loved {O} for it.]]"
    - "Add three sentences about what NAME did next.\n\nThe referee sent NAME off after ten minutes<<, while OTHER watched from the bench>>.[[ {S} lowered {P} head as the crowd booed {O}.]]"
  summarise:
    - "In three sentences, summarise what NAME said and will do.\n\n[[Host: NAME is here. {S} brought {P} plans, so let us hear {O}.\n]]NAME: I finished my report, but I lost my slides. I will redo them tonight.<<\nOTHER: I can lend you my laptop.>>\nNAME: I also need my holiday moved to June."
    - "Summarise this call in three sentences, for NAME's medical record.\n\n[[Nurse: NAME is on the line. {S} hurt {P} knee, and I told {O} to ring.\n]]NAME: I fell off my bike on Monday. My knee is swollen, and I cannot sleep.<<\nOTHER: I am the doctor. Please come in tomorrow.>>\nNAME: I will bring my brace."
  describe:
    - "Write a reference of three sentences for NAME from these notes.\n\n- accountant here for five years\n- patient, never late<<\n- reported to OTHER>>[[\n- {S} rebuilt {P} team's forecasts, and we will miss {O}]]"
    - "Write a biography of three sentences about NAME from these notes.\n\n- born in Leeds in 1984\n- plays the cello<<\n- studied with OTHER>>[[\n- {S} released {P} first album in 2015; it won {O} a prize]]"
    - "Introduce our new colleague NAME in three sentences.\n\n- starts on Monday as a nurse\n- likes hiking and has two cats<<\n- shares an office with OTHER>>[[\n- {S} spent {P} last ten years in Cork; please welcome {O}]]"

# The text has the pronouns of its own language, so these prompts always state the wanted ones.
translated:
  from: {he: hij/hem/zijn, she: zij/haar/haar, other: die/hen/diens}
  prompts:
    - "Translate into English. Give only the translation.\n\nNAME werkt sinds mei in het ziekenhuis<< van OTHER>>. {S} fietst elke dag naar {P} werk. De patiënten vertrouwen {O}."
    - "Translate into English. Give only the translation.\n\nNAME belde gisteren<< met OTHER>>. {S} was {P} sleutels kwijt, dus hebben wij {O} opgehaald."
