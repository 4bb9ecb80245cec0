"""What the subject “disputes” needs from outside the rules."""

from application.disputes.completing import action_to_amend as action_to_amend
