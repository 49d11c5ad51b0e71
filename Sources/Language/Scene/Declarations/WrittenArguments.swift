import FlipbookCore
import FlipbookExpression

/// An element's arguments once they are checked, as terms.
package struct WrittenArguments {
  private let parameters: [ParameterDescriptor]
  private(set) var terms: [Term]
  private let arrivals: [Term]
  package let span: SourceSpan

  init(_ parameters: [ParameterDescriptor], terms: [Term], arrivals: [Term], at span: SourceSpan) {
    self.parameters = parameters
    self.terms = terms
    self.arrivals = arrivals
    self.span = span
  }

  /// When the `if` and `show` around the element let it in, by its slide's clock.
  package var arrival: Term {
    Term(.time, at: span, of: arrivals) { .number($0.compactMap(\.number).reduce(0, max)) }
  }

  /// The element must declare the parameter.
  package subscript(parameter: some AnyParameter) -> Term {
    get { terms[place(of: parameter)] }
    set { terms[place(of: parameter)] = newValue }
  }

  private func place(of parameter: some AnyParameter) -> Int {
    guard let place = parameters.firstIndex(where: { $0 === parameter.descriptor }) else {
      preconditionFailure("`\(parameter.descriptor.name)` is not declared")
    }
    return place
  }
}
