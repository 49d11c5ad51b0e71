"""Prints, as a JSON list, the first fault that a schema finds in each YAML file, or null."""

import json
import sys
from pathlib import Path

import jsonschema
import yaml

schema = json.loads(Path(sys.argv[1]).read_text())
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
faults = []
for path in sys.argv[2:]:
    # YAML 1.1 reads the key `on` as a boolean and `2024-01-31` as a date, and JSON makes both strings again.
    scene = json.loads(json.dumps(yaml.safe_load(Path(path).read_text()), default=str))
    fault = next(validator.iter_errors(scene), None)
    faults.append(fault and jsonschema.exceptions.best_match([fault]).message[:200])
print(json.dumps(faults))
