import FlipbookCore
import FlipbookExpression
import FlipbookScene
import Synchronization

/// What all frames of a scene share.
package final class SceneContext: Sendable {
  package let scene: Scene
  package let canvas: Canvas
  package let assets: Assets
  /// Whether any frame so far has drawn text that ends in an ellipsis.
  package let hasTruncatedText: Atomic<Bool> = Atomic(false)
  package let viewsBuilt: Atomic<Int> = Atomic(0)
  private let warnings: Mutex<(seen: Set<Diagnostic>, new: [Diagnostic])> = Mutex(([], []))

  private let slideTimes: Mutex<[SequenceKey: [TimedSlide]]> = Mutex([:])

  private let indexes: Mutex<[Digest: PresenceIndex]> = Mutex([:])

  private struct SequenceKey: Hashable {
    let view: Digest
    let firstSlide: ObjectIdentifier?
  }

  package init(_ scene: Scene) {
    self.scene = scene
    canvas = scene.canvas
    assets = scene.assets
  }

  /// The times of slides never change, and working them out at each event would cost their number squared.
  func timed(_ slides: [SlideTemplate], in scope: Scope, _ evaluation: Evaluation) throws -> [TimedSlide] {
    let key = SequenceKey(view: scope.view, firstSlide: slides.first.map { ObjectIdentifier($0.view) })
    if let known = slideTimes.withLock({ $0[key] }) { return known }
    let timed = try slides.timed(in: scope, evaluation)
    slideTimes.withLock { $0[key] = timed }
    return timed
  }

  /// Whether any layout so far has had a long list of views that come and go.
  package var hasIndexedLists: Bool { indexes.withLock { !$0.isEmpty } }

  /// The index of a list of `count` entries, if it is long enough for one. `first` tells the list from others.
  func index(of count: Int, from first: ViewTemplate, in context: BuildContext, lifetimes: () throws -> [Range<Int>])
    rethrows -> PresenceIndex?
  {
    guard count >= PresenceIndex.leastEntries,
      let key = context.iterations?.adding(Int(bitPattern: ObjectIdentifier(first)))
    else { return nil }
    if let known = indexes.withLock({ $0[key] }) { return known }
    let index = PresenceIndex(try lifetimes())
    indexes.withLock { $0[key] = index }
    return index
  }

  /// Records a warning. Each is kept once, however many frames give it.
  package func warn(_ warning: Diagnostic) {
    guard !scene.exemptions.contains(where: { $0.covers(warning) }) else { return }
    warnings.withLock { if $0.seen.count < 1000, $0.seen.insert(warning).inserted { $0.new.append(warning) } }
  }

  package func takeWarnings() -> [Diagnostic] {
    warnings.withLock { warnings in
      defer { warnings.new = [] }
      return warnings.new
    }
  }
}
