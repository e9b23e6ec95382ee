# This gets the first `sam build` going, which writes samconfig.toml (see infra/build.mk).
# From then on SAM reads only that file. Git ignores it, because `sam deploy --guided` saves your answers there.
version: 0.1
default:
  build:
    parameters: {template_file: infra/template.yaml, build_in_source: true}
  validate:
    parameters: {template_file: infra/template.yaml, lint: true}
