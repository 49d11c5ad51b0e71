import FlipbookExpression

/// One of a scene's `params`, with the value that it has in this run.
package struct SceneParam: Sendable {
  package let name: String
  package let type: ValueType
  package let value: Value
  package let range: ClosedRange<Double>?
  package let doc: String?
}
