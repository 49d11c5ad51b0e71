import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookMotion
import FlipbookScene

/// The moment after which nothing of a view is seen.
struct Deadline {
  let time: Double
  let isSlide: Bool

  var phrase: String { "\(isSlide ? "its slide is gone" : "the scene ends") at \(time.roughSeconds)" }
  var longerDuration: String { isSlide ? "lengthen the slide's `duration`" : "lengthen `canvas.duration`" }
}

/// The deadline of each scheduled item.
struct ItemDeadlines {
  let slides: SlideEnds
  private let outerChanges: OuterChanges
  private let end: Double

  init(of compiled: CompiledScene, in subject: LintContext) throws {
    slides = SlideEnds(compiled)
    outerChanges = try subject.analysis(OuterChanges.self)
    end = compiled.end
  }

  func deadline(of scheduledItem: ScheduledItem) -> Deadline {
    let slideEnd: Double =
      switch scheduledItem.kind {
      // A view may be told to stay for as long as its slide is there at all.
      case .departure: scheduledItem.horizon?.value ?? .infinity
      default: outerChanges.contains(scheduledItem) ? .infinity : slides.end(before: scheduledItem.horizon)
      }
    return Deadline(time: min(slideEnd, end), isSlide: slideEnd < end)
  }
}

extension CompiledScene {
  /// In order of time.
  var scheduledItems: [ScheduledItem] { scene.schedule.scheduledItems.sorted { $0.time < $1.time } }

  var end: Double { endTime.value }
}
