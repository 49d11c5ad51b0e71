import FlipbookScene

extension BuiltInDefinition {
  static let vanish: BuiltInDefinition = {
    let settings = VanishEffect.settings.map(\.descriptor)
    let params = settings.compactMap { setting in
      guard case .text(let text) = setting.fallback, case .value(let type, _) = setting.type else {
        return String?.none
      }
      return "  \(setting.name): {type: \(type), default: \(text), doc: \"\(setting.summary)\"}"
    }
    return BuiltInDefinition(
      .transition, "vanish", "Breaks into particles that fly off; arriving, it gathers from them.",
      example: "vanish: {direction: -90}",
      source: """
        params:
        \(params.joined(separator: "\n"))
        modifiers:
          - vanishEffect: {progress: progress, \(settings.map { "\($0.name): \($0.name)" }.joined(separator: ", "))}
        """)
  }()
}
