"""The referee behind `verify`: a second reading of the rules, which plays along and says what each move must do.

`match` is the whole game as a generator. It runs on the referee's own `Ledger` from one question to the next, and
`judge` then holds the engine to the result. Only the cards' data is shared with the engine. A new word of the effect
vocabulary is therefore written twice: in the engine, and here from the sentence that it prints.
"""
