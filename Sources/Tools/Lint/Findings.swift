import FlipbookCore

extension [Diagnostic] {
  /// The first for each place, so that a loop's items and a scene's frames give one finding.
  var oncePerPlace: [Diagnostic] {
    var seen: Set<SourceSpan?> = []
    return filter { $0.span?.isBuiltIn != true && seen.insert($0.span).inserted }
  }

  /// The first three for each place, since a loop or a component shows other words each time. The rest are counted.
  var fewPerPlace: [Diagnostic] {
    let all = withoutRepeats
    let groups = Dictionary(grouping: all, by: \.span)
    return all.oncePerPlace.flatMap { first -> [Diagnostic] in
      let group = groups[first.span] ?? []
      var few = Array(group.prefix(3))
      if group.count > few.count { few[few.count - 1].message += " (and \(group.count - few.count) more here)" }
      return few
    }
  }
}

extension Double {
  /// A finding names a moment no more exactly than a frame does.
  var roughSeconds: String { secondsText(decimals: 2) }
}
