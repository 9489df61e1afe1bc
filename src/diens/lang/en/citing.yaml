# Model-written sentences that teach the word head when a pronoun is named and not used.
# <S>, <O> and <P> are a set's subject, object and possessive, named, and perhaps in quotation
# marks; {S} never has those. <S2> is of another set. =S is used.

sentences:
  - NAME ( {S} / {O} ) leads the team .
  - NAME ( {S} / {S2} ) joined in March , and we value =P work .
  - "Pronouns : {S} / {O} / {P}"
  - "Contact : NAME , {S} , {O}"
  - NAME goes by <S> and <O> .
  - NAME uses {S} / {O} pronouns .
  - NAME uses the pronoun <S> , and =P friends do too .
  - My pronouns are <S> , <O> and <P> .
  - NAME asked us to write <S> instead of <S2> .
  - The editor changed every <S2> to <S> .
  - We refer to NAME as <S> in this article , at =P request .
  - Never say <O2> when you mean NAME .
  - The form only offered <S2> or <S> .
  - The word <P> appears twice in =P letter .
  - For years NAME answered to <S2> , but it felt wrong to =O .
  - Being called <S2> upsets NAME .
  - NAME is fine with either <S> or <S2> .
  - In =P memoir NAME explains why =S chose <S> over <S2> .
  - Replace <P2> with <P> throughout .
  - The singular <S> has a long history .
  - Colleagues still slip and use <S2> or <O2> .
  - NAME dislikes the terms <S2> and <P2> .
  - Is <S> or <S2> correct for NAME ?
  - NAME switched from <S2> to <S> last year .
  - Everyone clapped when NAME said " =S did it " .
  - '" Ask =O " , NAME wrote on =P card .'
  - '" It was =O , " the neighbour said of NAME .'
  - NAME ( =P friends know this ) hates to be late .
