"""Plays a Python solution many times without starting the interpreter again.

Usage: python3 -c "$(cat resident.py)" (rerun | fork) SOLUTION

Standard input and output are the solution's own. Standard error is a socket: kinghunt sends one
byte to begin a game, and is sent a zero byte when the solution has ended. `rerun` runs the file
again in an emptied namespace. `fork` is slower, but nothing that a game changes can reach the next.
"""
import ast
import builtins
import contextlib
import importlib
import io
import os
import sys
import threading
import types

MODE, SOLUTION = sys.argv[1:]
FOLDER = os.path.dirname(os.path.realpath(SOLUTION))
CONTROL, INPUT, OUTPUT = os.dup(2), os.dup(0), os.dup(1)
ENCODING, ERRORS = sys.stdin.encoding, sys.stdin.errors
EXIT_HANDLERS = importlib.import_module("atexit")
RUNNER = sys.modules["__main__"]  # Kept alive, since the solution takes its name.
MAIN = sys.modules["__main__"] = types.ModuleType("__main__")


def import_libraries(tree: ast.AST) -> None:
    """Imports ahead what every forked game would import for itself."""
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in names:
            with contextlib.suppress(Exception):
                importlib.import_module(name)


def is_stateless(definition: ast.ClassDef, stateless: "set[str]") -> bool:
    """Whether a class holds only methods, annotations and constants, as do its own bases."""
    values = []
    for node in definition.body:
        if isinstance(node, ast.FunctionDef):
            values += [*node.args.defaults, *node.args.kw_defaults]
            values += [name for name in node.decorator_list if "cache" in ast.dump(name)]
        elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.Expr)):
            values.append(node.value)
        else:
            return False
    return all(value is None or isinstance(value, ast.Constant) for value in values) and all(
        getattr(base, "id", getattr(base, "attr", "")) in stateless for base in definition.bases)


def keep_classes(tree: ast.Module) -> None:
    """Has each stateless class made only once, as a dataclass costs more than a game."""
    stateless = {"object", "NamedTuple", "Enum", "IntEnum"}
    for index, node in enumerate(tree.body):
        if isinstance(node, ast.ClassDef) and is_stateless(node, stateless):
            stateless.add(node.name)
            once = ast.parse(f"if {index} not in __kept__: pass; __kept__[{index}] = {node.name}\n"
                             f"else: {node.name} = __kept__[{index}]").body[0]
            assert isinstance(once, ast.If)
            once.body[0] = node
            tree.body[index] = once


def open_stream(descriptor: int, mode: str) -> io.TextIOWrapper:
    raw = io.FileIO(descriptor, mode, closefd=False)
    buffered = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffered, ENCODING, ERRORS)


def play(code: types.CodeType, kept: "dict[int, type]") -> None:
    """Runs the solution to its end, as the interpreter would."""
    os.dup2(INPUT, 0)  # The last game may have closed them.
    os.dup2(OUTPUT, 1)
    output = open_stream(1, "w")
    stdin = open_stream(0, "r")
    vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=output, __stdout__=output)
    vars(MAIN).update(__name__="__main__", __doc__=None, __file__=SOLUTION, __spec__=None,
                      __package__=None, __builtins__=builtins, __kept__=kept)
    with contextlib.suppress(BaseException):  # A fresh process will show the error.
        exec(code, vars(MAIN))
    if threading.active_count() > 1:
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    EXIT_HANDLERS._run_exitfuncs()
    EXIT_HANDLERS._clear()
    with contextlib.suppress(Exception):
        output.flush()
    vars(MAIN).clear()  # Its files are closed now, and not during a later game.


def serve() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with open(SOLUTION, "rb") as source:
        tree = ast.parse(source.read(), SOLUTION)
    # A class that is assigned to, as in `Game.moves += 1`, is not stateless after all.
    classes = {node.name for node in tree.body if isinstance(node, ast.ClassDef)} | {"cls"}
    if not any(isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
               and getattr(node.value, "id", "") in classes for node in ast.walk(tree)):
        keep_classes(tree)
    code = compile(tree, SOLUTION, "exec")
    kept: "dict[int, type]" = {}
    sys.path.remove("")
    if MODE == "fork":
        import_libraries(tree)
    sys.path.insert(0, FOLDER)
    sys.argv = [SOLUTION]
    libraries = set(sys.modules)
    while os.read(CONTROL, 1):
        if MODE == "rerun":
            play(code, kept)
        elif (child := os.fork()) == 0:
            play(code, kept)
            os._exit(0)
        else:
            os.waitpid(child, 0)
        # The solution's own modules are loaded anew for each game.
        if len(sys.modules) != len(libraries):
            for name in sys.modules.keys() - libraries:
                file = getattr(sys.modules[name], "__file__", None) or ""
                if file.startswith(FOLDER + os.sep) and not file.startswith(
                        (sys.prefix + "/lib", sys.base_prefix + "/lib")):
                    del sys.modules[name]
                else:
                    libraries.add(name)
        os.write(CONTROL, b"\0")


serve()
