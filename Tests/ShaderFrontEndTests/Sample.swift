/// A piece of source with the result that C++ or GLSL gives it, where `x` is 3 and `y` is 5.
struct Sample: CustomStringConvertible {
  let description: String
  let declarations: String
  let body: String
  let expected: [Float]

  init(_ description: String, _ expected: [Float], _ body: String, after declarations: String = "") {
    (self.description, self.expected, self.body, self.declarations) = (description, expected, body, declarations)
  }
}
