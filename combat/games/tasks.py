"""Writing missions in the background. Whatever a queue loses, the next sweep finds."""

from celery import shared_task

from combat.games import generating


@shared_task
def sweep_missions() -> None:
    for battle_id in generating.battles_to_write().values_list("pk", flat=True):
        generate_mission.delay(battle_id)


@shared_task
def generate_mission(battle_id: int) -> None:
    generating.generate(battle_id)
