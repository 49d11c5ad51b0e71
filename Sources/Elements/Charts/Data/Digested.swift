import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// An argument that expressions cannot look into, but whose changes must be noticed.
protocol Digested {
  var digest: Digest { get }
}

extension Arguments {
  /// Unlike `Value.hashed`, it takes in what is `Digested`.
  func contentDigest(ofFirst count: Int) -> Digest {
    func add(_ value: Value, to digest: Digest) -> Digest {
      if let own = value.unwrapped(as: (any Digested).self) { return digest.adding(own.digest) }
      return (value.list ?? value.record?.values)?.reduce(digest.adding(-1)) { add($1, to: $0) }
        ?? value.hashed(into: digest)
    }
    return add(.list(Array(values.prefix(count))), to: Digest())
  }
}
