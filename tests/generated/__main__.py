from support import ROOT

from . import FILES

for name, generate in FILES.items():
    (ROOT / name).write_text(generate())
