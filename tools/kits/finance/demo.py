from tools.kits.finance import demo_payables, demo_receivables


def load() -> None:
    demo_receivables.load()
    demo_payables.load()
