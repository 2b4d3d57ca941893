- id: perksim-lint
  name: perksim lint
  description: Find loops, impossible ranks and other faults in an upgrade pool or a skill tree.
  language: system
  entry: perksim lint
  # The files of a design make sense only together, so `args` names them, whichever one changed.
  pass_filenames: false
  args: [design.json]
  # pre-commit does not count deleted files, and deleting one can break a design. So `files` matters
  # only to those who turn this off.
  always_run: true
  files: '(?i)\.(json|jsonc|csv|tsv|txt|xlsx|ya?ml|toml|xml|tres|gd|asset|prefab|meta|[cm]?[jt]sx?|lua)$'
