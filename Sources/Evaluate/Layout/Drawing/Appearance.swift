import FlipbookAssets
import FlipbookCore
import FlipbookScene

package protocol Appearance: Sendable {
  var digest: Digest { get }
  /// Whether it is stretched over a rectangle that is in flight, instead of keeping its size as text does.
  var stretches: Bool { get }
  /// Contents with one digest here differ only in their size, which is positive, so one grows into the other.
  var scaleInvariantKey: (digest: Digest, size: Double)? { get }
  /// Whether it is a shape that turns into the shape of another view that takes its place.
  var becomesOtherShapes: Bool { get }
}

extension Appearance {
  package var scaleInvariantKey: (digest: Digest, size: Double)? { nil }
  package var becomesOtherShapes: Bool { false }
}

extension MediaCue: Appearance {
  package var stretches: Bool { true }
}

/// The appearance of a leaf that a digest of its arguments stands for.
package struct DigestAppearance: Appearance {
  package let digest: Digest

  package init(_ digest: Digest) { self.digest = digest }

  package var stretches: Bool { true }
}

/// The appearance of a leaf with tagged parts, which anchors reach as they do views.
package protocol PartedAppearance: Appearance {
  /// From the top left of the view.
  var parts: [String: Rect] { get }
  /// Where a part lies among the contents that end with this one, if that is not the mean of its places in them.
  func place(ofPart name: String, among contents: [WeightedAppearance], _ arguments: Arguments) -> (
    rect: Rect, presence: Double
  )?
}

/// One of the contents of a leaf that is changing, as `WeightedContent` is.
package typealias WeightedAppearance = (appearance: (any Appearance)?, weight: Double, pull: Double)

extension PartedAppearance {
  package func place(ofPart name: String, among contents: [WeightedAppearance], _ arguments: Arguments) -> (
    rect: Rect, presence: Double
  )? {
    meanPlace(ofPart: name, among: contents)
  }
}

/// A part lies at the mean of its places, as tokens and marks do. One that comes or goes shows in its own half of the change.
package func meanPlace(ofPart name: String, among contents: [WeightedAppearance]) -> (rect: Rect, presence: Double)? {
  let places = contents.map { ($0.appearance as? any PartedAppearance)?.parts[name] }
  let isAlwaysThere = !places.contains(nil)
  let found = zip(places, contents).compactMap { place, content in
    place.map { (rect: $0, weight: isAlwaysThere ? content.pull : content.weight) }
  }
  return Rect(meanOf: found).map { ($0, isAlwaysThere ? 1 : max(0, 2 * found.reduce(0) { $0 + $1.weight } - 1)) }
}

/// An appearance on its way from a container to a leaf.
package final class AssignedAppearance: Sendable {
  let value: any Appearance

  package init(_ value: any Appearance) { self.value = value }
}
