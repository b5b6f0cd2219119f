packages:
  - packages/*
  - services/*
  - gateways/*
  - test

# Tests sit beside the code that they test, and take their tools from the `test` package.
shamefullyHoist: true
onlyBuiltDependencies: [esbuild]
