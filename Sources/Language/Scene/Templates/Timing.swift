import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

package struct TimelineEntry: Sendable {
  let time: Term
  /// Whether `time` counts from the start of the entry before.
  let isRelative: Bool
  let assignments: [(variable: StateVariable, value: Term)]
  let animation: Term
  let loop: Loop?
  var sounds: [AudioTrack] = []
  /// Set where no author wrote it.
  var isAutomatic: Bool = false
}

/// An `if` that is driven by the clock.
package struct Show: Sendable {
  package struct Edges: Sendable {
    package let appears: Cue?
    package let leaves: Cue?
    package let animation: Animation
  }

  enum CaptionEdge: Sendable {
    case start, end
  }

  let at: Term?
  let until: Term?
  let animation: Term
  package let keepsSpace: Term
  /// Set where no author wrote it, and `until` is a time from a subtitle file.
  var captionEdge: CaptionEdge?

  package func edges(in scope: Scope, _ evaluation: Evaluation) throws -> Edges {
    let animation: Animation = try animation.value(in: scope, evaluation).unwrapped() ?? .none
    let start = try at?.time(in: scope, evaluation)
    let end = try until?.time(in: scope, evaluation)
    if let start, let end, let until, end < start {
      throw Diagnostic(
        rule: "out-of-range", "`until` is \(end.plainText) s, before `at`, which is \(start.plainText) s",
        hint: "`until` is a moment, not a length: add `at` to it", at: until.span)
    }
    // A caption that cuts is no animation, after which a scene would hold its picture.
    let paced = captionEdge != nil && animation.isInstant ? nil : animation
    func cue(_ time: Double) -> Cue { Cue(time: Fraction(approximating: scope.sceneTime(time)), animation: paced) }
    return Edges(appears: start.map(cue), leaves: end.map(cue), animation: animation)
  }
}

/// One iteration of a loop whose slides share their templates.
package struct SlideItem: Sendable {
  let loop: Loop
  let value: Value
  let index: Int

  package func bound(in scope: Scope) -> Scope { loop.binding(value, at: index, in: scope) }
}

package struct SlideTemplate: Sendable {
  package let view: ViewTemplate
  let duration: Term
  package let transition: Transition
  /// What the slide before plays while this one arrives.
  var outgoing: Transition?
  let animation: Term
  let timeline: [TimelineEntry]
  package let audio: [AudioTrack]
  package internal(set) var item: SlideItem?
}

/// A slide with its times worked out.
package struct TimedSlide: Sendable {
  /// A part of a transition that plays by the clock alone.
  package struct Play: Sendable {
    package let part: Transition.Part
    package let animation: Animation
    package let start: Double
    package let isInserting: Bool
    /// That of the slide which names the transition, whichever slide plays it.
    package let item: SlideItem?
  }

  package let template: SlideTemplate
  /// With the slide's clock.
  package let scope: Scope
  /// `nil` for the first slide, which is always there.
  package let arrives: Cue?
  /// When the next slide's transition ends; `nil` for the last slide.
  package fileprivate(set) var leaves: Cue?
  package fileprivate(set) var plays: [Play]
  let end: Fraction
  /// The slowest part of the transition that replaces it.
  package fileprivate(set) var handover: Animation?
  /// Whether it has no way out of its own, and so fades wherever the next slide will not cover it.
  package fileprivate(set) var fadesOut: Bool = false

  /// How far the next slide has replaced it, from 0 to 1. Its sound fades by this.
  package func replacement(at time: Double) -> Double {
    guard let handover, time > end.value else { return 0 }
    return handover.progress(at: time.since(end.value)).clamped(to: 0...1)
  }
}

extension [SlideTemplate] {
  package func timed(in scope: Scope, _ evaluation: Evaluation) throws -> [TimedSlide] {
    var slides: [TimedSlide] = []
    for template in self {
      let start = slides.last?.end.value ?? scope.sceneTime(0)
      var inner = template.item?.bound(in: scope) ?? scope
      let duration = try template.duration.time(in: inner, evaluation)
      inner.slide = Scope.Slide(start: start, duration: duration)
      func plays(_ parts: [Transition.Part], isInserting: Bool) throws -> [TimedSlide.Play] {
        let shared: Animation = try template.animation.value(in: inner, evaluation).unwrapped() ?? .none
        return try parts.map {
          TimedSlide.Play(
            part: $0, animation: try $0.ownAnimation(in: inner, evaluation) ?? shared, start: start,
            isInserting: isInserting, item: template.item)
        }
      }
      let arrival = slides.isEmpty ? [] : try plays(template.transition.insertion, isInserting: true)
      if let previous = slides.indices.last {
        let outgoing = template.outgoing ?? (template.transition.movesOutgoingSlide ? template.transition : nil)
        let departure = try plays(outgoing?.removal ?? [], isInserting: false)
        let slowest = (arrival + departure).map(\.animation).max { $0.duration() < $1.duration() }
        let length = slowest?.duration() ?? 0
        slides[previous].plays += departure
        slides[previous].handover = slowest
        slides[previous].fadesOut = outgoing == nil
        slides[previous].leaves = length.isFinite ? Cue(time: Fraction(approximating: start + length)) : nil
      }
      slides.append(
        TimedSlide(
          template: template, scope: inner, arrives: slides.last.map { Cue(time: $0.end) }, plays: arrival,
          end: Fraction(approximating: start + duration), handover: nil))
    }
    return slides
  }
}

extension Term {
  func time(in scope: Scope, _ evaluation: Evaluation) throws -> Double {
    let seconds = try value(in: scope, evaluation).number ?? 0
    guard seconds < -1e-9 else { return max(0, seconds) }
    throw Diagnostic(rule: "out-of-range", "this time is \(seconds.plainText) s", hint: "times start at 0", at: span)
  }
}
