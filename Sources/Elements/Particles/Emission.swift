import FlipbookCore
import FlipbookRenderTree

/// Where an emitter's particles are at one time. Each follows in closed form from its number, so any frame stands alone.
struct Emission {
  /// So many start at once, and `rate` more in each second of `duration`.
  var count: Int
  var rate: Double
  var duration: Double
  var lifetime: Double
  /// Where they start.
  var area: Rect
  /// In degrees.
  var direction: Double
  var spread: Double
  var speed: Double
  /// The share by which each may be slower, smaller and shorter-lived.
  var variation: Double
  var gravity: Point
  var drag: Double
  var sway: Double
  /// In degrees a second, at most.
  var spin: Double
  var tumble: Double
  var scale: (start: Double, end: Double)
  /// As shares of a life.
  var fade: (in: Double, out: Double)
  var pictureCount: Int
  var picksByAge: Bool
  var seed: UInt64

  /// No more than this are alive at once.
  var mostAlive: Double { Double(count) + rate * min(lifetime, duration) }

  /// The oldest first. `time` counts from the start.
  func copies(at time: Double) -> [SpriteList.Copy] {
    guard time >= 0, pictureCount > 0 else { return [] }
    let streamed =
      Int(
        saturating: (max(0, time - lifetime) * rate).rounded(.down))..<Int(
        saturating: (min(max(time - lifetime, duration), time) * rate).rounded(.up))
    var copies = [SpriteList.Copy]()
    copies.reserveCapacity(count + streamed.count)
    if time < lifetime { for number in 0..<count { add(number, age: time, to: &copies) } }
    for number in streamed where Double(number) / rate < duration {
      add(count &+ number, age: time - Double(number) / rate, to: &copies)
    }
    return copies
  }

  @inline(__always) private func add(_ number: Int, age: Double, to copies: inout [SpriteList.Copy]) {
    let bits = scramble(seed &+ UInt64(truncatingIfNeeded: number) &* 0x9E37_79B9_7F4A_7C15)
    let more = scramble(bits)
    let most = scramble(more)
    /// From 0 to 1.
    @inline(__always) func chance(_ bits: UInt64, _ place: UInt64) -> Double {
      Double(Int(truncatingIfNeeded: bits &>> (16 &* place) & 0xFFFF)) / 65536
    }
    let life = age / (lifetime * (1 - variation * chance(bits, 0) / 2))
    guard life < 1 else { return }
    let heading = Self.circle(turns: (direction + spread * (chance(bits, 1) - 0.5)) / 360)
    // How far a unit of speed, and a unit of pull, have carried it.
    let flown = drag > 1e-4 ? (1 - exp(-drag * age)) / drag : age
    let fallen = drag > 1e-4 ? (age - flown) / drag : age * age / 2
    var place = area.point(at: Point(x: chance(bits, 2), y: chance(bits, 3)))
    place += heading * (speed * (1 - variation * chance(more, 0)) * flown) + gravity * fallen
    if sway != 0 {
      let phase = chance(more, 1)
      place.x += sway * (Self.circle(turns: phase + age * (0.3 + 0.4 * phase)).y - Self.circle(turns: phase).y)
    }
    let size = mix(scale.start, scale.end, life) * (1 - variation * chance(more, 2) / 2)
    let turn =
      spin == 0 ? Point(x: 1, y: 0) : Self.circle(turns: chance(more, 3) + spin / 360 * (2 * chance(most, 0) - 1) * age)
    let height =
      tumble == 0
      ? size : size * Self.circle(turns: chance(most, 1) + tumble / 360 * (0.5 + chance(most, 2) / 2) * age).x
    let opacity = min(fade.in > 0 ? life / fade.in : 1, fade.out > 0 ? (1 - life) / fade.out : 1, 1)
    copies.append(
      SpriteList.Copy(
        picture: Int32((picksByAge ? life : chance(most, 3)) * Double(pictureCount)), opacity: Float(opacity),
        position: SIMD2(Float(place.x), Float(place.y)),
        axes: SIMD4(Float(turn.x * size), Float(turn.y * size), Float(-turn.y * height), Float(turn.x * height))))
  }

  /// The cosine and the sine to within 0.0001, several times as fast as the library's.
  @inline(__always) private static func circle(turns: Double) -> Point {
    let half =
      (turns - Double(Int(truncatingIfNeeded: Int64(turns.clamped(to: -1e15...1e15) + (turns < 0 ? -0.5 : 0.5))))) * .pi
    let square = half * half
    let sine = half * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040 - square / 362_880))))
    let cosine = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720 - square / 40320)))
    return Point(x: cosine * cosine - sine * sine, y: 2 * sine * cosine)
  }
}
