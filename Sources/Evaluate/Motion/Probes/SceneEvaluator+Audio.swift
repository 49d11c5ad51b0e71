import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// What plays in one frame, by who plays what.
typealias ActiveAudio = [(id: Digest, cue: MediaCue, volume: Double)]

extension Presenter {
  func notePlaying(_ cue: MediaCue, volume: Double, in view: Digest) {
    activeAudio?.append((view.adding(cue.digest), cue, cue.fades.out > 0 ? volume : volume * loudness))
  }

  func noteAudio(of view: PlacedView) throws {
    guard activeAudio != nil, !view.subview.traits.isPlain, let slide = view.subview.traits.values.slide else {
      return
    }
    loudness *= 1 - slide.replacement(at: evaluation.time)
    try note(slide.template.audio, in: view.node.use.scope, until: slide.leaves?.time.value ?? .infinity)
  }

  func note(_ tracks: [AudioTrack], in scope: Scope, until deadline: Double = .infinity) throws {
    for (place, track) in tracks.enumerated() {
      var own = scope
      own.view = scope.view.adding(step: .track).adding(place)
      var (cue, volume) = try track.playing(in: own, evaluation, of: sceneContext.scene)
      cue.deadline = deadline
      notePlaying(cue, volume: volume, in: own.view)
    }
  }
}

extension SceneEvaluator {
  /// The clips and tracks of some frames, in order of their arrival. Whatever decides that a clip is in the picture, be
  /// it state, the clock or a transition, decides that it is heard, so every frame is asked.
  package func audioSegments(inFrames rects: Range<Int>, beforeEach check: () throws -> Void = {}) throws
    -> [AudioSegment]
  {
    guard sceneContext.scene.playsMedia else { return [] }
    var audioSegments = [AudioSegment]()
    var running = [Digest: Int]()
    for frame in rects {
      try check()
      let from = edge(before: frame)
      let until = edge(before: frame + 1)
      var continuing: [Digest: Int] = [:]
      for (id, cue, volume) in try activeAudio(at: sceneContext.canvas.frameRate.time(ofFrame: frame))
      where continuing[id] == nil {
        let place = running[id] ?? audioSegments.count
        if place == audioSegments.count { audioSegments.append(AudioSegment(cue, from: from, firstFrame: frame)) }
        audioSegments[place].volumes.append(Float(volume))
        audioSegments[place].until = until
        continuing[id] = place
      }
      running = continuing
    }
    return audioSegments
  }

  /// When the last clip that is there at `time` ends, and when the last track does. Loops do not count.
  func endsOfMedia(at time: Fraction) throws -> (clips: Double?, tracks: Double?) {
    guard sceneContext.scene.playsMedia else { return (nil, nil) }
    var clips: [Double] = []
    func visit(_ view: PlacedView) {
      if let cue = view.node.content as? MediaCue { clips.append(cue.playback.end) }
      for child in view.children where !child.subview.traits.isHidden { visit(child) }
    }
    visit(try TimedFault.catching(at: time) { try layout(at: time).root })
    let tracks = try activeAudio(at: time).filter { !$0.cue.isClip }.map(\.cue.playback.end)
    return (clips.filter(\.isFinite).max(), tracks.filter(\.isFinite).max())
  }

  private func activeAudio(at time: Fraction) throws -> ActiveAudio {
    var scope = Scope()
    scope.eventCount = sceneContext.scene.schedule.eventCount(at: time)
    let presenter = try presenter(at: time)
    presenter.activeAudio = []
    try TimedFault.catching(at: time) {
      try presenter.note(sceneContext.scene.audio, in: scope)
      guard sceneContext.scene.hasPlayingViews else { return }
      _ = try presenter.present(root: layouts.layout(afterEventCount: scope.eventCount, presenter.evaluation))
    }
    return presenter.activeAudio ?? []
  }

  /// When what first shows in that frame came: at the last event since the frame before, or else with the frame.
  private func edge(before frame: Int) -> Double {
    let schedule = sceneContext.scene.schedule
    let rate = sceneContext.canvas.frameRate
    let count = schedule.eventCount(at: rate.time(ofFrame: frame))
    guard frame > 0, count > schedule.eventCount(at: rate.time(ofFrame: frame - 1)) else {
      return rate.time(ofFrame: frame).value
    }
    return schedule.events[count - 1].time.value
  }
}
