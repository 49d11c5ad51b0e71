import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// One view or modifier of the tree for one state.
package final class ViewNode: Sendable {
  /// The same for as long as it is the same view.
  package let id: Digest
  package let use: ElementUse
  package let children: [Subview]
  /// Whether the clock changes its size smoothly, so that rounding to pixels would make it tremble.
  let sizeFollowsClock: Bool
  /// Whether the clock changes the size of anything in it.
  let holdsClockLayout: Bool
  /// Whether it, or a modifier within it, moves an alignment guide.
  let hasGuide: Bool

  init(id: Digest, use: ElementUse, children: [Subview]) {
    self.id = id
    self.use = use
    self.children = children
    hasGuide = if case .guide = use.role { true } else { use.isModifier && children[0].node.hasGuide }
    holdsClockLayout = use.layoutReadsClock || children.contains { $0.node.sizeFollowsClock }
    sizeFollowsClock = use.layoutReadsClock || (holdsClockLayout && !use.behavior.ignoresChildSizes(use.arguments))
  }

  package var behavior: any ViewBehavior { use.behavior }
  package var content: (any Sendable)? { use.content }
}

/// An element with the arguments that are known before layout. One use may wrap several views.
package final class ElementUse: Sendable {
  package let behavior: any ViewBehavior
  /// `nil` for the containers that no scene names.
  package let template: ElementTemplate?
  package let scope: Scope
  /// Those at `lateArguments` are still empty.
  package let arguments: Arguments
  /// The places of the arguments that are read afresh each frame, after layout.
  package let lateArguments: [Int]
  package let role: Role
  package let isModifier: Bool
  package let onlyPlaces: Bool
  let content: (any Sendable)?
  let layoutReadsClock: Bool

  init(
    _ behavior: any ViewBehavior, template: ElementTemplate? = nil, scope: Scope, arguments: Arguments = Arguments(),
    lateArguments: [Int] = [], content: (any Sendable)? = nil, layoutReadsClock: Bool = false
  ) {
    self.behavior = behavior
    self.template = template
    self.scope = scope
    self.arguments = arguments
    self.lateArguments = lateArguments
    self.content = content
    self.layoutReadsClock = layoutReadsClock
    role = behavior.role(arguments)
    onlyPlaces = behavior.onlyPlaces
    isModifier = template?.entry.declaration.kind == .modifier
  }

  /// Whether it reads changes from the history of state, and so needs to know how each was animated.
  package var blendsChanges: Bool {
    if case .blending = role { return true }
    return lateArguments.contains { template?.arguments[$0].dependencies.contains(.anchors) == true }
  }

  package var tagsParts: Bool { !isModifier && behavior.tagsParts }

  package var isGeometryGroup: Bool {
    switch role {
    case .geometryGroup, .viewport, .texture, .camera: true
    default: false
    }
  }

  /// Whether its shift is applied to each frame, instead of being part of the rectangles that animate.
  package var shiftsLate: Bool { !lateArguments.isEmpty || isGeometryGroup }
}
