import FlipbookCore

/// Text that lies partly or wholly outside some rectangle for longer than a motion would explain.
struct ClippedInterval {
  let sample: LeafSample
  let side: String
  let length: Double

  /// `window` is the rectangle, or `nil` in frames where a cut is another rule's matter.
  init?(of track: LeafHistory, in sampled: SampledFrames, window: (LeafPlacement) -> Rect?) {
    func isCut(_ sample: LeafSample) -> Bool {
      let placement = sample.placement
      guard placement.fontSize > 0, !placement.isInMask, !sampled.isOrnament(placement), let window = window(placement)
      else {
        return false
      }
      return placement.bounds.overhang(beyond: window).length > placement.fontSize / 10
    }
    guard !track.isScrolled, track.samples.contains(where: \.isInPicture) || !track.isDriven else { return nil }
    let rest = track.rests.first { rest in
      guard !rest.travels, rest.samples.allSatisfy(isCut) else { return false }
      guard track.isDriven else { return true }
      // What the author moves may wait in the wings, or peek in from them, if it has its turn in full view.
      let whole = track.samples.count { $0.words == rest.first.words && $0.isInPicture && !isCut($0) }
      return rest.first.isInPicture && Double(whole) / sampled.compiled.frameRate.value < RestInterval.leastDuration
        && !track.rests.contains { $0.first.words == rest.first.words && $0.first.isInPicture && !isCut($0.first) }
    }
    guard let first = rest?.first, let rect = window(first.placement) else { return nil }
    sample = first
    (side, length) = first.placement.bounds.overhang(beyond: rect)
  }

  var lengthText: String { "\(max(1, length.rounded()).plainText) pt" }
}

extension SampledFrames {
  /// The texts but for those of a place that never shows anything, which is one finding of `never-visible`.
  var textsInPicture: [LeafHistory] {
    let seen = Set(texts.filter { $0.samples.contains(where: \.isInPicture) }.map(\.span))
    return texts.filter { seen.contains($0.span) }
  }
}
