"""The board in a real kernel."""

from jupyter_client.manager import run_kernel

START_A_FIGURE = """
%matplotlib inline
import matplotlib.pyplot as plt
from castle_widget import CastleWidget

board = CastleWidget(deal=99)
manager = get_ipython().kernel.comm_manager
for line in range(6):
    plt.plot([0, line])
    # What a subshell does with a view's poll while this cell runs.
    content = {"type": "poll", "id": str(line), "serial": 0}
    data = {"method": "custom", "content": content}
    message = {"content": {"comm_id": board.model_id, "data": data}, "buffers": []}
    manager.comm_msg(None, None, message)
print(len(plt.gca().lines))
plt.close()
"""


def test_polls_do_not_close_the_figure_that_a_cell_is_drawing():
    messages = []
    with run_kernel() as client:
        reply = client.execute_interactive(START_A_FIGURE, output_hook=messages.append, timeout=120)
    assert reply["content"]["status"] == "ok", reply["content"]
    contents = [message["content"] for message in messages]
    assert "".join(each["text"] for each in contents if each.get("name") == "stdout") == "6\n"
    replies = [each for each in contents if each.get("data", {}).get("method") == "custom"]
    assert [each["data"]["content"]["ok"] for each in replies] == [True] * 6
