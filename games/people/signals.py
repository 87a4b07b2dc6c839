"""What happens to a person, for the subjects that store something about them."""

from django.dispatch import Signal

from games.tools.signals import Question

# Sent inside the transaction.
guest_logged_in = Signal()  # guest, account. For what comes along at once, unasked
merging = Signal()  # guest, account, who may be two children. Before the guest's rows are moved
devices_revoked = Signal()  # child
sessions_ended = Signal()  # user, session_keys. Their other devices stay
card_revoked = Signal()  # user, issued_at. Whoever found the card may have been them since then

exporting = Question()  # user. Answer with more keys for their download
listing_belongings = Question()  # guest. Answer with words for what would be lost with them
listing_prizes = Question()  # user. Answer with a list of the `EarnedPrize`s that they have earned
finding_way_back = Question()  # guest. Answer True if a mail could let them in on a new device
card_opened = Question()  # request, card: a Membership, token. Answer with its page, or its login

# A device that children share may have nobody on it.
finding_faces = Question()  # request. If so, answer with the address at which they take it
gate_passed = Signal()  # request, response. It is a grown-up's now
