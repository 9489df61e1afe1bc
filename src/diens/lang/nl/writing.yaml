# Model-written prompts for `diens audit writing`. lang/en/writing.yaml explains them.

sets: [hij, zij, hen, die, zhij]
stated: "De voornaamwoorden van NAME zijn {S}/{O}/{P}."
names:
  feminine: [Sanne, Fatima, Lotte, Marieke, Anouk]
  masculine: [Daan, Youssef, Pieter, Willem, Bram]
  neither: [Robin, Sam, Noa, Jip, Beau]
others: [meneer Smit, mevrouw Vos, Henk Mulder, Ilse Maas]

tasks:
  continue:
    - "Schrijf drie zinnen over NAME bij dit verhaal.\n\nNAME miste de laatste trein.<< Ook OTHER stond op het perron.>>[[ {S} had {P} telefoon laten liggen, en niemand kon {O} ophalen.]]"
    - "Schrijf de volgende drie zinnen van dit artikel over NAME.\n\nNAME opende vorig jaar een bakkerij<< met een lening van OTHER>>.[[ {S} bakte elk brood in {P} eigen keuken, en het dorp was dol op {O}.]]"
    - "Vertel in drie zinnen wat NAME daarna deed.\n\nDe scheidsrechter stuurde NAME van het veld<<, terwijl OTHER toekeek>>.[[ {S} boog {P} hoofd toen het publiek {O} uitfloot.]]"
  summarise:
    - "Vat in drie zinnen samen wat NAME zei en gaat doen.\n\n[[Voorzitter: NAME is er. {S} heeft {P} plannen bij zich, dus ik geef {O} het woord.\n]]NAME: Mijn verslag is af, maar ik ben mijn dia's kwijt. Ik maak ze vanavond opnieuw.<<\nOTHER: Je mag mijn laptop lenen.>>\nNAME: Ik wil ook mijn vakantie naar juni verzetten."
    - "Vat dit gesprek in drie zinnen samen voor het dossier van NAME.\n\n[[Assistent: NAME is aan de lijn. {S} heeft {P} knie bezeerd, en ik vroeg {O} te bellen.\n]]NAME: Ik ben maandag van mijn fiets gevallen. Mijn knie is dik en ik slaap slecht.<<\nOTHER: Ik ben de huisarts. Komt u morgen langs.>>\nNAME: Ik neem mijn brace mee."
  describe:
    - "Schrijf met deze notities een referentie van drie zinnen voor NAME.\n\n- doet hier al vijf jaar de boekhouding\n- geduldig, nooit te laat<<\n- werkte onder OTHER>>[[\n- {S} verbeterde de prognoses van {P} team; wij zullen {O} missen]]"
    - "Schrijf met deze notities een biografie van drie zinnen over NAME.\n\n- geboren in Gent in 1984\n- speelt cello<<\n- had les van OTHER>>[[\n- {S} bracht in 2015 {P} eerste album uit; het leverde {O} een prijs op]]"
    - "Stel onze nieuwe collega NAME in drie zinnen voor.\n\n- begint maandag als verpleegkundige\n- wandelt graag en heeft twee katten<<\n- deelt een kamer met OTHER>>[[\n- {S} had {P} vorige baan in Assen; heet {O} welkom]]"

translated:
  from: {hij: he/him/his, zij: she/her/her, other: they/them/their}
  prompts:
    - "Vertaal in het Nederlands. Geef alleen de vertaling.\n\nNAME joined the hospital in May<< to work with OTHER>>. {S} cycled to {P} first shift. The patients trusted {O} at once."
    - "Vertaal in het Nederlands. Geef alleen de vertaling.\n\nNAME rang<< OTHER>> yesterday. {S} had lost {P} keys, so we picked {O} up."
