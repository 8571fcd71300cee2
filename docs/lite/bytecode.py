"""Keep what Python compiles, so that the next start in this browser need not compile it again.

python.mjs installs this as `sitecustomize`, which runs before Pyodide's own imports. Python's own
cache will not do: it goes by files' times, which are new at every start, and leaves out the
standard library's zip. Here code is used only if it came from the very same source, under the
same version of bytecode, which `source_hash` takes into account.
"""

# The importlib package re-exports these, but importing it would be compiling, too.
import _frozen_importlib_external as machinery
import _imp
import marshal
import zipimport

FOLDER = "/teachkit-bytecode"  # python.mjs keeps this folder in the browser's storage


def source_hash(source: bytes) -> bytes:
    return _imp.source_hash(_imp.pyc_magic_number_token, source)


def compile_once(path, source):
    # One file for each module, so that a new release replaces the old one's code.
    kept, stamp = f"{FOLDER}/{source_hash(path.encode()).hex()}", source_hash(source)
    try:
        with open(kept, "rb") as file:  # noqa: PTH123
            if file.read(len(stamp)) == stamp:
                return marshal.loads(file.read())
    except FileNotFoundError:
        pass
    code = compile(source, path, "exec", dont_inherit=True)
    with open(kept, "wb") as file:  # noqa: PTH123
        file.write(stamp + marshal.dumps(code))
    return code


def get_code(loader, name):
    path = loader.get_filename(name)
    return compile_once(path, loader.get_data(path))


machinery.SourceFileLoader.get_code = get_code
zipimport._compile_source = compile_once
