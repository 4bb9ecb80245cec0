"""Posting to a campaign's webhook. It is never prompt: no turn or command waits for Discord."""

from application.application import Application
from integrations.posts.sender import WebhookSender, has_post
from workers.duty import Duty


def deliver_the_news(application: Application, campaign: str) -> None:
    WebhookSender(application, campaign).deliver()


DUTIES = (Duty("webhook", has_post, deliver_the_news),)
