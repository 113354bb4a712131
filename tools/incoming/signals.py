from django.dispatch import Signal

# sender: ReceivedMail; mail. Sent once for each mail, inside the transaction that stores it.
mail_received = Signal()
