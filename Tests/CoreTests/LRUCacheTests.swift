import FlipbookCore
import Testing

struct LRUCacheTests {
  @Test(arguments: 0..<20) func keepsWhatAPlainListWould(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let cache = LRUCache<Int, Int>(budget: 30)
    var list: [(key: Int, cost: Int)] = []
    for _ in 0..<300 {
      let key = Int.random(in: 0..<16, using: &random)
      let known = list.firstIndex { $0.key == key }.map { list.remove(at: $0) }
      let cost = known?.cost ?? Int.random(in: 1...(key == 0 ? 50 : 8), using: &random)
      list.append((key, cost))
      while list.count > 1, list.reduce(0, { $0 + $1.cost }) > 30 { list.removeFirst() }
      var isMade = false
      func make() -> Int {
        isMade = true
        return key
      }
      _ = cache.value(for: key, cost: { _ in cost }, make: make)
      #expect(isMade == (known == nil))
      #expect(cache.values.sorted() == list.map(\.key).sorted())
    }
  }
}
