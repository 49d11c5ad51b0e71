/// The rules about what happens, and when.
package let timelineRules: [any Rule] = [
  UnplayedTransition(), HiddenTransition(), UnmatchedGeometry(), IdleChange(), EmptyShow(), LateEvent(),
  CutOffAnimation(), RingingSpring(), LateMedia(), MissedStart(), TrimPastEnd(), CutOffSound(), SilentClip(),
  LoudSound(),
]
