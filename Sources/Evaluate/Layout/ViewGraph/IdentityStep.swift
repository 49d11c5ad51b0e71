import FlipbookCore

/// What is added to a view's identity for something of it that is not a child. Children add their place, from 0.
package enum IdentityStep: Int {
  case alternative = -1
  case modifier = -2
  case layer = -3
  case decoration = -4
  case track = -5
  case generated = -6
}

extension Digest {
  package func adding(step: IdentityStep) -> Digest { adding(step.rawValue) }
}
