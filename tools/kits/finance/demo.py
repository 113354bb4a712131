from tools.kits.finance import demo_receivables


def load() -> None:
    demo_receivables.load()
