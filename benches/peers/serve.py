"""The other end of python.rs."""

import json
import sys


def serve(*functions):
    """Answers each line, `[function, arguments]`, with a line that holds the result."""
    by_name = {function.__name__: function for function in functions}
    for line in sys.stdin:
        function, arguments = json.loads(line)
        print(json.dumps(by_name[function](*arguments)), flush=True)
