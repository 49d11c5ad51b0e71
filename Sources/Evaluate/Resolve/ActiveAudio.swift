import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// What plays at one moment.
package struct ActiveAudio {
  /// An id stays the same for as long as the same view plays the same thing.
  package private(set) var sources: [(id: Digest, cue: MediaCue, volume: Double)] = []
  private let scene: Scene
  private let evaluation: Evaluation

  /// Starts with the scene's own tracks.
  package init(of scene: Scene, afterEventCount count: Int, _ evaluation: Evaluation) throws {
    self.scene = scene
    self.evaluation = evaluation
    var scope = Scope()
    scope.eventCount = count
    try add(scene.audio, in: scope, loudness: 1)
  }

  /// Adds the clips and the slides' tracks in a view. `loudness` is below 1 inside a slide that is being replaced.
  package mutating func add(_ view: ResolvedView, loudness outer: Double = 1) throws {
    var loudness = outer
    if !view.placed.subview.traits.isPlain, let slide = view.placed.subview.traits.values.slide {
      loudness *= 1 - slide.replacement(at: evaluation.time)
      let deadline = slide.leaves?.time.value ?? .infinity
      try add(slide.template.audio, in: view.use.scope, loudness: loudness, until: deadline)
    }
    for child in view.children { try add(child, loudness: loudness) }
    guard let appearance = view.placed.appearance else { return }
    for fading in view.crossFade?.visibleLeaving ?? [] {
      let playing = fading.view.appearance.flatMap { fading.view.node.behavior.playing($0, view.arguments) }
      if let playing { add(playing, by: view.id, loudness: loudness) }
    }
    if let playing = view.use.behavior.playing(appearance, view.arguments) {
      add(playing, by: view.id, loudness: loudness)
    }
  }

  private mutating func add(
    _ tracks: [AudioTrack], in scope: Scope, loudness: Double, until deadline: Double = .infinity
  ) throws {
    for (index, track) in tracks.enumerated() {
      var own = scope
      own.view = scope.view.adding(step: .track).adding(index)
      var (cue, volume) = try track.playing(in: own, evaluation, of: scene)
      cue.deadline = deadline
      add((cue, volume), by: own.view, loudness: loudness)
    }
  }

  private mutating func add(_ playing: (cue: MediaCue, volume: Double), by view: Digest, loudness: Double) {
    let (cue, volume) = playing
    sources.append((view.adding(cue.digest), cue, cue.fades.out > 0 ? volume : volume * loudness))
  }
}
