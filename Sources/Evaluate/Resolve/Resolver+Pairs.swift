import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// A child that is playing a `PairTransition`, as the old picture or the new one.
struct PairHalf {
  /// Among its siblings, in paint order.
  fileprivate let index: Int
  fileprivate let rect: Rect
  fileprivate let template: ElementTemplate
  fileprivate let decoration: Resolver.Decoration

  /// The halves that a child plays. A slide that is still arriving as it leaves is in two pairs.
  static func all(in decorations: [Resolver.Decoration], at index: Int, rect: Rect) -> [PairHalf] {
    decorations.compactMap { decoration in
      decoration.part.pair.map { PairHalf(index: index, rect: rect, template: $0, decoration: decoration) }
    }
  }
}

extension Resolver {
  /// Joins each new picture with the nearest old one.
  func pairs(of halves: [PairHalf], _ context: Context) throws -> [ChildBlends.Pair] {
    var olds = halves.filter { !$0.decoration.isInserting }
    let joined = try halves.filter(\.decoration.isInserting).map { new in
      let nearest = olds.indices.filter { olds[$0].index != new.index }.min {
        abs(olds[$0].index - new.index) < abs(olds[$1].index - new.index)
      }
      let old = nearest.map { olds.remove(at: $0) }
      return try pair(playing: new, old: old?.index, new: new.index, in: new.rect.union(old?.rect ?? .zero), context)
    }
    return try joined + olds.map { try pair(playing: $0, old: $0.index, new: nil, in: $0.rect, context) }
  }

  /// Finds the slides among `siblings` that are replacing the one before them.
  func replacements(among siblings: [Sibling], _ context: Context) throws -> [Int: ChildBlends.Replacement] {
    guard playsTransitions, siblings.count > 1, siblings[0].view.subview.traits.values.slide != nil else { return [:] }
    var replacements: [Int: ChildBlends.Replacement] = [:]
    for index in siblings.indices.dropFirst() {
      guard let old = siblings[index - 1].view.subview.traits.values.slide, old.fadesOut,
        case let progress = old.replacement(at: evaluation.time), progress > 0
      else { continue }
      let new = siblings[index].view
      let rect = shownRects(of: new, motion(of: new), context).drawn
      // As under its transition, so that the two can be compared.
      var inner = context
      inner.mayCull = false
      inner.matchOffsets.merge(motion(of: new)?.match?.offsets ?? [:]) { $1 }
      let map = context.surroundings.toCanvas
      replacements[index] = ChildBlends.Replacement(
        progress: progress, rect: rect, atRest: try resolve(new, inner),
        fillsCanvas: map.b == 0 && map.c == 0
          && map.bounds(of: rect).encloses(Rect(origin: .zero, size: sceneContext.canvas.size)))
    }
    return replacements
  }

  private func pair(playing half: PairHalf, old: Int?, new: Int?, in rect: Rect, _ context: Context) throws
    -> ChildBlends.Pair
  {
    guard let transition = half.template.entry.element as? any PairTransition else {
      preconditionFailure("`\(half.template.entry.declaration.name)` is registered as a transition but is none")
    }
    evaluation.geometry = Geometry(
      size: rect.size, frame: context.surroundings.toCanvas.bounds(of: rect), viewport: context.surroundings.viewport)
    let values = try half.template.arguments.map { try $0.value(in: half.decoration.scope, evaluation) }
    try requireWholeLayer(rect, by: half.template, context)
    let away = half.decoration.progress.clamped(to: 0...1)
    return ChildBlends.Pair(
      transition: transition, arguments: Arguments(half.template.parameters, values: values), old: old, new: new,
      progress: half.decoration.isInserting ? 1 - away : away, rect: rect)
  }
}
