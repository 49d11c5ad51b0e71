import FlipbookAnimation
import FlipbookExpression

/// A view, modifier, shape, style, transition or animation. One file declares it and gives its behaviour.
package protocol Element: Sendable {
  var declaration: Declaration { get }
  /// Checks arguments against one another. It runs while checking, if they are all known by then.
  func validate(_ arguments: Arguments) throws
  /// Replaces arguments by what should be interpolated in their place, such as a tag by its view's rectangle.
  func derive(_ arguments: inout WrittenArguments)
  /// Names that the views among its arguments can read, and that it binds when it builds them.
  var boundNames: [(name: String, variable: Variable, type: ValueType)] { get }
}

extension Element {
  package func validate(_ arguments: Arguments) throws {}
  package func derive(_ arguments: inout WrittenArguments) {}
  package var boundNames: [(name: String, variable: Variable, type: ValueType)] { [] }
}

/// All that decoding, hints, range checks and the reference know about an element.
package struct Declaration: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case view, modifier, shape, style, transition, animation
  }

  /// What lint needs to know and cannot tell from the parameters.
  package enum Trait: Sendable {
    /// A view that draws text or a symbol.
    case showsText
    /// A modifier that has no effect without such a view inside.
    case actsOnText
    /// A modifier that sets something for the views inside, where the nearest setting wins.
    case isInherited
  }

  package private(set) var kind: Kind
  package let name: String
  package let summary: String
  /// YAML, as the element would be written in a scene. The tests render it.
  package let example: String
  /// `name: VALUE` sets the first.
  package private(set) var parameters: [ParameterDescriptor]
  package let traits: Set<Trait>

  package init(
    _ kind: Kind, _ name: String, _ summary: String, example: String, parameters: [any AnyParameter] = [],
    traits: Set<Trait> = []
  ) {
    self.kind = kind
    self.name = name
    self.summary = summary
    self.example = example
    self.traits = traits
    self.parameters = parameters.map(\.descriptor)
  }

  /// The same element in another place, as when a shape is a view.
  package func redeclared(as kind: Kind, parameters: [ParameterDescriptor]? = nil) -> Declaration {
    var copy = self
    copy.kind = kind
    copy.parameters = parameters ?? self.parameters
    return copy
  }
}

package protocol AnimationElement: Element {
  func timing(from arguments: Arguments) throws -> Animation.Timing
}

/// A component, a transition or an effect that is written in the scene format, just as a user's would be.
package struct BuiltInDefinition: Element {
  package let declaration: Declaration
  package let source: String
  /// The Metal that `shader: built-in` names in the source.
  package let shader: String?
  /// Whether, between two slides, the old one plays the removal too.
  let movesOutgoingSlide: Bool
  /// Whether, between two slides, views with one tag continue each other.
  let matchesTags: Bool

  package init(
    _ kind: Declaration.Kind, _ name: String, _ summary: String, example: String, movesOutgoingSlide: Bool = false,
    matchesTags: Bool = false,
    source: String, shader: String? = nil
  ) {
    declaration = Declaration(kind, name, summary, example: example)
    self.source = source
    self.shader = shader
    self.matchesTags = matchesTags
    self.movesOutgoingSlide = movesOutgoingSlide
  }
}
