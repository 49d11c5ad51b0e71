import FlipbookCore

/// A rule about a scene that can be drawn.
protocol PictureRule: Rule {
  func check(_ footage: Footage) throws -> [Diagnostic]
}

extension PictureRule {
  func check(_ subject: Subject) throws -> [Diagnostic] {
    guard let footage = try subject.analysis(FootageAnalysis.self).footage, footage.fault == nil else { return [] }
    return try check(footage).fewPerPlace
  }
}
