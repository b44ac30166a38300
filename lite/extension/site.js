// A JupyterLab extension for the site alone. It imports nothing, so it needs no bundler.
{
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const RUN_AGAIN = {
    output_type: "display_data",
    data: { "text/markdown": "*Run this cell again to use it: click it, and press Shift+Enter.*" },
    metadata: {},
  };
  const NOT_KEPT =
    "Nothing that you play here will be kept, because the browser is not running this page's service worker.";
  // JupyterLite may start Python in /drive even though no service worker answers for it, and then
  // every use of a file fails. The home folder, which is in memory, works until the page closes.
  const CHECK_DRIVE = `
import os, IPython
IPython.get_ipython().execution_count -= 1  # The student's first cell should be number 1.
if not os.path.isdir("/drive"):
    os.chdir(os.path.expanduser("~"))
    print("no drive")
`;

  /**
   * Leaves each widget's picture in its place. A widget dies with the page, and JupyterLite would
   * say "Loading widget..." for ever, since a new kernel does not answer the request for them.
   */
  const dropDeadWidgets = (model) => {
    const { dirty } = model;
    for (const { outputs } of model.cells) {
      const saved = outputs?.toJSON() ?? [];
      if (!saved.some(({ data }) => data?.[WIDGET])) continue;
      for (const { data } of saved) delete data?.[WIDGET];
      outputs.clear();
      for (const output of [RUN_AGAIN, ...saved]) outputs.add(output);
    }
    model.dirty = dirty;
  };

  const activate = (app) => {
    // A notebook that is opened for a second time may still have its kernel, and so its widgets.
    const opened = new Set();
    let warned = false;
    const checkDrive = (kernel) => {
      const code = `exec(${JSON.stringify(CHECK_DRIVE)}, {})`;
      kernel.requestExecute({ code, store_history: false }).onIOPub = ({ content }) => {
        if (warned || !content.text?.includes("no drive")) return;
        warned = true;
        const notice = { message: NOT_KEPT, type: "warning", options: { autoClose: false } };
        app.commands.execute("apputils:notify", notice);
      };
    };
    const createNew = (_panel, context) => {
      if (!opened.has(context.path)) context.ready.then(() => dropDeadWidgets(context.model));
      opened.add(context.path);
      context.sessionContext.connectionStatusChanged.connect(({ session }, status) => {
        if (status === "connected" && session?.kernel) checkDrive(session.kernel);
      });
      return { dispose() {} };
    };
    app.docRegistry.addWidgetExtension("Notebook", { createNew });
  };

  const plugin = { id: "castle-widget-site:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["castle-widget-site"] = { init() {}, get: async () => () => plugin };
}
