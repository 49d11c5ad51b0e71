import FlipbookScene

extension BuiltInDefinition {
  static let vanish: BuiltInDefinition = {
    let settings = VanishEffect.settings.map(\.descriptor)
    let params = settings.compactMap { setting in
      guard case .text(let text) = setting.fallback, case .value(let type, let range) = setting.type else {
        return String?.none
      }
      let bounds = range.map { $0.upperBound < 1e9 ? "range: [\($0.lowerBound), \($0.upperBound)], " : "" } ?? ""
      return "  \(setting.name): {type: \(type), default: \(text), \(bounds)doc: \"\(setting.summary)\"}"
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
