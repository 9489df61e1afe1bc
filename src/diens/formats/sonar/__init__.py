"""SoNaR-1, in the folders in which licensees receive it."""
