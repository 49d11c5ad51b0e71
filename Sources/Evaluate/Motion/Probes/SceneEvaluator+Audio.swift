import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

extension SceneEvaluator {
  /// The clips and tracks of some frames, in order of their arrival. Whatever decides that a clip is in the picture, be
  /// it state, the clock or a transition, decides that it is heard, so every frame is asked.
  package func audioSegments(inFrames frames: Range<Int>, beforeEach check: () throws -> Void = {}) throws
    -> [AudioSegment]
  {
    guard sceneContext.scene.playsMedia else { return [] }
    var audioSegments = [AudioSegment]()
    var running = [Digest: Int]()
    for frame in frames {
      try check()
      let from = edge(before: frame)
      let until = edge(before: frame + 1)
      var continuing: [Digest: Int] = [:]
      for (id, cue, volume) in try activeAudio(at: sceneContext.canvas.frameRate.time(ofFrame: frame))
      where continuing[id] == nil {
        let index = running[id] ?? audioSegments.count
        if index == audioSegments.count { audioSegments.append(AudioSegment(cue, from: from, firstFrame: frame)) }
        audioSegments[index].append(volume: volume, pan: cue.pan)
        audioSegments[index].until = until
        continuing[id] = index
      }
      running = continuing
    }
    let (start, end) = (
      sceneContext.canvas.frameRate.time(ofFrame: frames.lowerBound).value,
      sceneContext.canvas.frameRate.time(ofFrame: frames.upperBound).value
    )
    for (cue, volume) in sceneContext.scene.schedule.soundEffects
    where cue.playback.start < end && cue.playback.end > start {
      var segment = AudioSegment(cue, from: cue.playback.start, firstFrame: 0)
      segment.until = min(end, cue.playback.end)
      segment.append(volume: volume, pan: cue.pan)
      audioSegments.append(segment)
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
    visit(try layout(at: time).root)
    let tracks =
      try activeAudio(at: time).filter { !$0.cue.isClip }.map(\.cue.playback.end)
      + sceneContext.scene.schedule.soundEffects.map(\.cue.playback.end)
    return (clips.filter(\.isFinite).max(), tracks.filter(\.isFinite).max())
  }

  private func activeAudio(at time: Fraction) throws -> [(id: Digest, cue: MediaCue, volume: Double)] {
    let scene = sceneContext.scene
    let frame = scene.hasPlayingViews ? try resolve(at: time) : nil
    let evaluation = try frame?.evaluation ?? motion(at: time).evaluation
    return try TimedError.catching(at: time) {
      var audio = try ActiveAudio(of: scene, afterEventCount: scene.schedule.eventCount(at: time), evaluation)
      if let frame { try audio.add(frame.root) }
      return audio.sources
    }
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
