"""Each library's real training loop, stopped by a pasted line, on a metric that follows a script.

Every function returns the last check that ran, and the check whose weights the user is left with.
"""

import os
from functools import partial
from pathlib import Path

import numpy as np

os.environ.setdefault("KERAS_BACKEND", "torch")
X = np.random.default_rng(0).normal(size=(40, 2))
Y = X[:, 0]


def keras(line, trial, folder):
    import keras

    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1, use_bias=False)])
    model.compile("sgd", "mse")

    def script(epoch, logs):
        model.set_weights([np.full((2, 1), epoch)])
        logs["val_x"] = trial.values[epoch]

    stopper = eval(line, vars(keras.callbacks).copy())
    callbacks = [keras.callbacks.LambdaCallback(on_epoch_end=script), stopper]
    history = model.fit(X[:2], Y[:2], epochs=len(trial.values), callbacks=callbacks, verbose=0)
    return history.epoch[-1], int(model.get_weights()[0][0, 0])


def lightning(line, trial, folder):
    import torch
    from lightning.pytorch import LightningModule, Trainer, callbacks

    class Model(LightningModule):
        def __init__(self):
            super().__init__()
            self.weight = torch.nn.Parameter(torch.ones(()))

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters())

        def training_step(self, batch):
            return self.weight**2

        def validation_step(self, batch):
            self.log("val_x", trial.values[self.current_epoch], batch_size=1)

    saver = callbacks.ModelCheckpoint(folder, monitor="val_x", mode=trial.direction)
    trainer = Trainer(
        max_epochs=len(trial.values),
        callbacks=[eval(line, vars(callbacks).copy()), saver],
        logger=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    trainer.fit(Model(), [0], [0])
    last = trainer.current_epoch - 1
    return last, torch.load(saver.best_model_path)["epoch"] if trial.restore else last


def transformers(line, trial, folder):
    import torch
    from transformers import EarlyStoppingCallback, PrinterCallback, Trainer, TrainingArguments

    class Model(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.weight = torch.nn.Parameter(torch.zeros(()))

        def forward(self, labels):
            return {"loss": self.weight * 0, "logits": labels}

    def script(predictions):
        check = trainer.state.global_step - 1
        model.weight.data.fill_(check)
        return {"val_x": trial.values[check]}

    arguments = TrainingArguments(
        folder,
        num_train_epochs=len(trial.values),
        eval_strategy="epoch",
        save_strategy="epoch",
        metric_for_best_model="val_x",
        greater_is_better=trial.direction == "max",
        load_best_model_at_end=trial.restore,
        save_only_model=True,
        disable_tqdm=True,
        report_to="none",
    )
    model, rows = Model(), [{"labels": 0.0}]
    stopper = eval(line, {"EarlyStoppingCallback": EarlyStoppingCallback})
    data = {"train_dataset": rows, "eval_dataset": rows}
    trainer = Trainer(model, arguments, **data, compute_metrics=script, callbacks=[stopper])
    trainer.remove_callback(PrinterCallback)
    trainer.train()
    return trainer.state.global_step - 1, round(model.weight.item())


def ultralytics(line, trial, folder):
    os.environ.update(YOLO_OFFLINE="true", YOLO_VERBOSE="false", YOLO_AUTOINSTALL="false")
    os.environ.setdefault("YOLO_CONFIG_DIR", folder)
    from PIL import Image
    from ultralytics import YOLO

    for part in ("train/a", "train/b", "val/a", "val/b"):
        Path(folder, part).mkdir(parents=True)
        Image.new("RGB", (32, 32)).save(Path(folder, part, "0.png"))
    design = Path(folder, "tiny-cls.yaml")
    design.write_text(
        "{nc: 2, backbone: [[-1, 1, Conv, [8, 3, 2]]], head: [[-1, 1, Classify, [nc]]]}"
    )
    saved = []

    def script(validator):
        value = trial.values[model.trainer.epoch]
        validator.get_stats = lambda: {"fitness": value}

    def note_save(trainer):
        saved.append(trainer.best.read_bytes() == trainer.last.read_bytes())

    model = YOLO(design, task="classify")
    model.add_callback("on_val_start", script)
    model.add_callback("on_model_save", note_save)
    # Without data, or with pretrained weights or amp, it would try to download something.
    local = {"data": folder, "project": folder, "pretrained": False, "amp": False}
    small = {"epochs": len(trial.values), "imgsz": 32, "workers": 0, "plots": False}
    model.train = partial(model.train, **local, **small, optimizer="SGD")
    eval(line, {"model": model})
    return len(saved) - 1, int(np.flatnonzero(saved)[-1]) if trial.restore else len(saved) - 1


def xgboost(line, trial, folder):
    import xgboost

    rows, values, found = xgboost.DMatrix(X, Y), iter(trial.values), {}
    model = xgboost.train(
        {"nthread": 1},
        rows,
        len(trial.values),
        evals=[(rows, "validation")],
        custom_metric=lambda *_: ("val_x", next(values)),
        callbacks=[eval(line, vars(xgboost.callback).copy())],
        evals_result=found,
        verbose_eval=False,
    )
    return len(found["validation"]["val_x"]) - 1, model.num_boosted_rounds() - 1


def lightgbm(line, trial, folder):
    import lightgbm

    rows, values, found = lightgbm.Dataset(X, Y), iter(trial.values), {}
    model = lightgbm.train(
        {"metric": "None", "verbose": -1, "num_threads": 1, "min_data_in_leaf": 2},
        rows,
        len(trial.values),
        valid_sets=[rows.create_valid(X, Y)],
        feval=lambda *_: [("val_x", next(values), trial.direction == "max"), ("other", 0, True)],
        callbacks=[eval(line, vars(lightgbm).copy()), lightgbm.record_evaluation(found)],
    )
    return len(found["valid_0"]["val_x"]) - 1, model.best_iteration - 1


def catboost(line, trial, folder):
    from catboost import CatBoostRegressor

    values = iter(trial.values)

    class Script:
        def is_max_optimal(self):
            return trial.direction == "max"

        def evaluate(self, predictions, targets, weights):
            return next(values) if len(targets) < len(Y) else 0.0, 1.0

        def get_final_error(self, error, weight):
            return error

    quiet = {"allow_writing_files": False, "silent": True}
    model = CatBoostRegressor(len(trial.values), eval_metric=Script(), thread_count=1, **quiet)
    model.fit(X, Y, eval_set=(X[:9], Y[:9]), **eval(f"dict({line})"))
    return len(model.evals_result_["validation"]["Script"]) - 1, model.tree_count_ - 1


def other(line, trial, folder):
    """A loop of one's own, written as the remark beside the line says."""
    loop = f"""
best, kept, checks_since_best = inf, None, 0
for check, loss in enumerate(losses):
    if loss + min_delta < best:
        best, kept, checks_since_best = loss, check, 0
    else:
        checks_since_best += 1
    {line}
"""
    losses = np.array(trial.values) * (1 if trial.direction == "min" else -1)
    names = {"inf": np.inf, "losses": losses, "min_delta": trial.min_delta}
    exec(loop, names)
    last, kept = names["check"], names["kept"]
    return last, kept if trial.restore and kept is not None else last
