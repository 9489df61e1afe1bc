"""The natural English test data of Cao & Daumé III (2020): GICoref and MAP."""
