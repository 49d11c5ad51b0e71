/// Pairs equal items of two lists: the most that keep their order, and then the rest.
func sharedItems<Item: Hashable>(_ old: [Item], _ new: [Item]) -> (
  kept: [(old: Int, new: Int)], moved: [(old: Int, new: Int)]
) {
  var (removed, inserted) = (Set<Int>(), Set<Int>())
  for change in new.difference(from: old) {
    switch change {
    case .remove(let place, _, _): removed.insert(place)
    case .insert(let place, _, _): inserted.insert(place)
    }
  }
  let kept = zip(old.indices.filter { !removed.contains($0) }, new.indices.filter { !inserted.contains($0) }).map {
    (old: $0, new: $1)
  }
  var spare = Dictionary(grouping: removed.sorted(by: >)) { old[$0] }
  return (kept, inserted.sorted().compactMap { place in spare[new[place]]?.popLast().map { ($0, place) } })
}
