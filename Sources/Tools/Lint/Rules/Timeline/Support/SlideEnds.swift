import FlipbookAnimation
import FlipbookCore
import FlipbookDriver
import FlipbookExpression
import FlipbookMotion
import FlipbookScene

/// When slides are over for a viewer: once the next is 90% in. They are dropped only after a spring's long tail.
struct SlideEnds {
  /// By the time at which the slide is dropped.
  private var ends: [Fraction: Double] = [:]
  /// By the time at which the slide starts.
  private var horizons: [Fraction: [Fraction?]] = [:]

  init(_ compiled: CompiledScene) {
    for slide in compiled.scene.schedule.scheduledItems where slide.kind == .slide {
      horizons[slide.time, default: []].append(slide.horizon)
      guard let length = slide.animations.map({ $0.duration() }).max(), length.isFinite else { continue }
      var early = 0.0
      var late = length
      for _ in 0..<20 {
        let middle = (early + late) / 2
        if slide.animations.allSatisfy({ $0.shareLeft(after: middle) <= 0.1 }) { late = middle } else { early = middle }
      }
      let drop = Fraction(approximating: slide.time.value + length)
      ends[drop] = max(ends[drop] ?? 0, slide.time.value + late)
    }
  }

  /// Of the slide that is dropped at `horizon`. One whose `outgoing` outlasts the next slide's arrival stays till then.
  func end(before horizon: Fraction?) -> Double { horizon.map { ends[$0] ?? $0.value } ?? .infinity }

  func end(of slide: Scope.Slide?) -> Double {
    guard let slide else { return .infinity }
    // Nested slides start together. One that ends sooner than this one's duration is another, unless all do.
    let candidates = (horizons[Fraction(approximating: slide.start)] ?? []).map(end(before:))
    return candidates.filter { $0 >= slide.start + slide.duration - 1e-6 }.min() ?? candidates.max() ?? .infinity
  }
}
