-- What does one round of mixing make of a 32-bit whole number? Its high half is folded into its low half,
--   and an odd multiplier spreads the result upwards again.
-- version: 1

create macro xor_multiply(word) as xor(word, word // 65536) * 2654435761 % 4294967296
