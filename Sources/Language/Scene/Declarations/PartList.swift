import FlipbookExpression

/// A list of views of one kind that only their container can hold, such as a diagram's nodes.
///
/// An entry is a mapping of the part's parameters, a list of the first few, or the value of the first. It may have `if`,
/// `show` and `modifiers`, or be a `forEach`. The whole list may also be an expression that gives such entries.
package struct PartList: Sendable {
  static let viewKeys: [ParameterDescriptor] = Grammar.viewKeys.filter {
    ["if", "show", "modifiers"].contains($0.name)
  }

  let entry: Registry.Entry
  /// Those whose values are an entry's identity in a loop.
  let keys: [ParameterDescriptor]
}

extension Parameter<[ViewTemplate]?> {
  package init(_ name: String, parts element: any Element, keys: [any AnyParameter], _ summary: String) {
    let list = PartList(entry: Registry.Entry(element), keys: keys.map(\.descriptor))
    let fields = list.entry.declaration.parameters.filter(\.isWritten) + PartList.viewKeys + [.repetition]
    let type = ParameterType.either(.value(.list(.string)), .list(.either(.value(.list(.string)), .record(fields))))
    self.init(
      name, .optional(Form<[ViewTemplate]>(type) { $0.unwrapped() ?? [] }), stage: .structure, summary,
      reading: .parts(list))
  }
}
