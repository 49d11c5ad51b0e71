flipbook: 1
canvas: {width: 40, height: 24, fps: 2, duration: 1s}
body:
  zstack:
    - {text: a, show: {at: 0.4s, animation: {bouncy: 0.6s}}}
    - {text: a, show: {at: 0.4s, animation: {bouncy: {duration: 0.6s, extraBounce: 0.1}}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseIn: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseIn: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseInOut: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseInOut: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseOut: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {circularEaseOut: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: default}}
    - {text: a, show: {at: 0.4s, animation: {easeIn: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {easeIn: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: {easeInOut: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {easeInOut: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: {easeOut: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {easeOut: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: {interactiveSpring: {duration: 0.6s, bounce: 0.3}}}}
    - {text: a, show: {at: 0.4s, animation: {interactiveSpring: {duration: 0.6s, bounce: 0.3, extraBounce: 0.1}}}}
    - {text: a, show: {at: 0.4s, animation: {interactiveSpring: {response: 0.5s, dampingFraction: 0.8}}}}
    - {text: a, show: {at: 0.4s, animation: {interactiveSpring: {mass: 1, stiffness: 100, damping: 10}}}}
    - {text: a, show: {at: 0.4s, animation: {interpolatingSpring: {duration: 0.6s, bounce: 0.3}}}}
    - {text: a, show: {at: 0.4s, animation: {interpolatingSpring: {duration: 0.6s, bounce: 0.3, extraBounce: 0.1, initialVelocity: 0}}}}
    - {text: a, show: {at: 0.4s, animation: {interpolatingSpring: {response: 0.5s, dampingFraction: 0.8}}}}
    - {text: a, show: {at: 0.4s, animation: {interpolatingSpring: {mass: 1, stiffness: 100, damping: 10}}}}
    - {text: a, show: {at: 0.4s, animation: {linear: 0.8s}}}
    - {text: a, show: {at: 0.4s, animation: {linear: {duration: 0.8s}}}}
    - {text: a, show: {at: 0.4s, animation: none}}
    - {text: a, show: {at: 0.4s, animation: {smooth: 0.6s}}}
    - {text: a, show: {at: 0.4s, animation: {smooth: {duration: 0.6s, extraBounce: 0.1}}}}
    - {text: a, show: {at: 0.4s, animation: {snappy: 0.6s}}}
    - {text: a, show: {at: 0.4s, animation: {snappy: {duration: 0.6s, extraBounce: 0.1}}}}
    - {text: a, show: {at: 0.4s, animation: {spring: {duration: 0.6s, bounce: 0.3}}}}
    - {text: a, show: {at: 0.4s, animation: {spring: {duration: 0.6s, bounce: 0.3, extraBounce: 0.1}}}}
    - {text: a, show: {at: 0.4s, animation: {spring: {response: 0.5s, dampingFraction: 0.8}}}}
    - {text: a, show: {at: 0.4s, animation: {spring: {mass: 1, stiffness: 100, damping: 10}}}}
    - {text: a, show: {at: 0.4s, animation: {timingCurve: {points: [0.2, 0, 0, 1], duration: 0.8s}}}}
