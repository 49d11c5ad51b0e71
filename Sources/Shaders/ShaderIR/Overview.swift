// ShaderIR is the typed form that both shader languages compile to, with its optimiser.
//
// It has scalar operations and structured control flow only. Mathematics is spelt out, so every engine gives the same
// bits.
