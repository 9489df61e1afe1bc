# Model-written sentences that teach the word head when a pronoun is named and not used.
# lang/en/citing.yaml explains the slots.

sentences:
  - NAME ( {S} / {P} ) leidt het team .
  - NAME ( {S} / {S2} ) kwam in maart , en we waarderen =P werk .
  - "Voornaamwoorden : {S} / {O} / {P}"
  - "Contact : NAME , {S} , {P}"
  - NAME gebruikt <S> en <P> .
  - NAME gebruikt de voornaamwoorden {S} / {P} .
  - NAME koos het voornaamwoord <S> , en =P vrienden zeggen dat ook .
  - Mijn voornaamwoorden zijn <S> , <O> en <P> .
  - NAME vroeg ons <S> te schrijven in plaats van <S2> .
  - De redactie verving elk <S2> door <S> .
  - In dit artikel verwijzen we op =P verzoek met <S> naar NAME .
  - Zeg nooit <O2> als je NAME bedoelt .
  - Op het formulier stond alleen <S2> of <S> .
  - Het woordje <P> staat twee keer in =P brief .
  - Jarenlang werd NAME met <S2> aangeduid , maar dat voelde voor =O verkeerd .
  - NAME wil met <S> en <P> worden aangesproken .
  - NAME vindt zowel <S> als <S2> goed .
  - In =P boek legt NAME uit waarom =S <S> boven <S2> verkiest .
  - Vervang overal <P2> door <P> .
  - Het genderneutrale <S> wint terrein .
  - Buren zeggen per ongeluk nog <S2> of <O2> .
  - NAME heeft een hekel aan de termen <S2> en <P2> .
  - Moet ik voor NAME <S> of <S2> gebruiken ?
  - NAME stapte vorig jaar over van <S2> op <S> .
  - Iedereen klapte toen NAME riep dat =S het gehaald had .
  - '" Vraag het =O " , stond er op de kaart van NAME .'
  - '" Dat was =S " , zei de buurvrouw over NAME .'
  - NAME ( =P vrienden weten dat ) komt niet graag te laat .
