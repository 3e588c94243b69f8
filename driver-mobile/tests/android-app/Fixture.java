package com.example.fixture;

import android.Manifest;
import android.app.Activity;
import android.app.AlertDialog;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.SharedPreferences;
import android.content.pm.PackageManager;
import android.content.res.Configuration;
import android.graphics.Color;
import android.os.Bundle;
import android.text.InputType;
import android.view.DragEvent;
import android.view.Gravity;
import android.view.MotionEvent;
import android.view.View;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ProgressBar;
import android.widget.ScrollView;
import android.widget.SeekBar;
import android.widget.Switch;
import android.widget.TextView;
import java.util.function.Supplier;

/** The test app for a real device. It shows the same words as ../device/app.js. */
public final class Fixture extends Activity {
  private LinearLayout page;
  private LinearLayout tabs;
  private boolean inDetails;
  private String link = "none";

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout root = new LinearLayout(this);
    root.setOrientation(LinearLayout.VERTICAL);
    page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    tabs = new LinearLayout(this);
    root.addView(page, new LinearLayout.LayoutParams(-1, 0, 1));
    root.addView(tabs);
    for (String name : new String[] {"Echo", "Rows", "Controls", "Device"}) {
      TextView tab = label(tabs, name);
      tab.setLayoutParams(new LinearLayout.LayoutParams(0, dp(56), 1));
      tab.setOnClickListener(view -> show(name));
    }
    setContentView(root);
    show("Echo");
    onNewIntent(getIntent());
  }

  @Override
  protected void onNewIntent(Intent intent) {
    if (intent.getData() != null) {
      link = intent.getDataString();
      show("Device");
    }
  }

  @Override
  @SuppressWarnings("deprecation")
  public void onBackPressed() {
    if (inDetails) {
      show("Controls");
    } else {
      moveTaskToBack(true);
    }
  }

  private void show(String name) {
    inDetails = name.equals("Details");
    for (int index = 0; index < tabs.getChildCount(); index++) {
      TextView tab = (TextView) tabs.getChildAt(index);
      tab.setSelected(name.contentEquals(tab.getText()));
    }
    page.removeAllViews();
    switch (name) {
      case "Echo": echo(); break;
      case "Rows": rows(); break;
      case "Controls": controls(); break;
      case "Details": details(); break;
      default: device();
    }
  }

  private void echo() {
    SharedPreferences disk = getPreferences(MODE_PRIVATE);
    EditText message = field("Message", InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS);
    Runnable send = () -> disk.edit().putString("line", "You entered: " + message.getText()).commit();
    message.setOnEditorActionListener((view, action, event) -> {
      send.run();
      return true;
    });
    button(page, "Send", send);
    live(() -> disk.getString("line", "Nothing yet"));
    EditText secret = field("Passcode", InputType.TYPE_TEXT_VARIATION_PASSWORD);
    TextView revealed = label(page, "Revealed: nothing");
    label(page, "Something went wrong").setVisibility(View.GONE);
    page.addView(new View(this), new LinearLayout.LayoutParams(-1, 0, 1));
    button(page, "Reveal", () -> revealed.setText("Revealed: " + secret.getText()));
  }

  private void rows() {
    TextView choice = label(page, "No choice");
    LinearLayout rows = new LinearLayout(this);
    rows.setOrientation(LinearLayout.VERTICAL);
    for (int index = 1; index <= 60; index++) {
      String number = " number " + index;
      LinearLayout row = new LinearLayout(this);
      label(row, "Crate " + index).setMinWidth(dp(150));
      button(row, "Pick", () -> choice.setText("Picked" + number));
      row.setOnClickListener(view -> choice.setText("Opened" + number));
      row.setOnLongClickListener(view -> {
        choice.setText("Held" + number);
        return true;
      });
      rows.addView(row);
    }
    ScrollView list = new ScrollView(this);
    list.addView(rows);
    page.addView(list);
  }

  private void controls() {
    TextView last = label(page, "Last: nothing");
    Switch lights = new Switch(this);
    lights.setText("Lights");
    page.addView(lights);
    SeekBar level = new SeekBar(this);
    level.setContentDescription("Level");
    level.setProgress(5);
    live(() -> "Level is " + level.getProgress());
    page.addView(level);
    page.addView(pad(last), new LinearLayout.LayoutParams(-1, dp(110)));
    label(page, "Token").setOnLongClickListener(
        view -> view.startDragAndDrop(null, new View.DragShadowBuilder(view), null, 0));
    label(page, "Basket").setOnDragListener((view, event) -> {
      if (event.getAction() == DragEvent.ACTION_DROP) {
        last.setText("Last: dropped");
      }
      return true;
    });
    button(page, "Load", () -> {
      ProgressBar spinner = new ProgressBar(this);
      page.addView(spinner, 0);
      page.postDelayed(() -> {
        page.removeView(spinner);
        last.setText("Last: loaded");
      }, 900);
    });
    button(page, "Erase", () -> new AlertDialog.Builder(this)
        .setTitle("Erase everything?")
        .setNegativeButton("Cancel", (dialog, which) -> last.setText("Last: kept"))
        .setPositiveButton("OK", (dialog, which) -> last.setText("Last: erased"))
        .show());
    button(page, "Details", () -> show("Details"));
  }

  private View pad(TextView last) {
    View pad = new View(this);
    pad.setContentDescription("Pad");
    pad.setBackgroundColor(Color.GRAY);
    // Where the first finger came down, and how far the second then was from it.
    float[] start = new float[3];
    pad.setOnTouchListener((view, event) -> {
      float span = event.getPointerCount() > 1 ? Math.abs(event.getX(1) - event.getX(0)) : 0;
      float across = event.getX() - start[0];
      float down = event.getY() - start[1];
      int action = event.getActionMasked();
      if (action == MotionEvent.ACTION_DOWN) {
        start[0] = event.getX();
        start[1] = event.getY();
        start[2] = 0;
      } else if (action == MotionEvent.ACTION_POINTER_DOWN) {
        start[2] = span;
      } else if (action == MotionEvent.ACTION_POINTER_UP) {
        last.setText(span > start[2] ? "Last: enlarged" : "Last: shrunk");
      } else if (action == MotionEvent.ACTION_UP && start[2] == 0) {
        boolean sideways = Math.abs(across) > Math.abs(down);
        last.setText("Last: swiped " + (sideways ? (across > 0 ? "right" : "left") : (down > 0 ? "down" : "up")));
      }
      return true;
    });
    return pad;
  }

  private void details() {
    TextView print = label(page, "Small print");
    Button agree = button(page, "Agree", () -> print.setText("Agreed"));
    agree.setTranslationY(dp(300));
    agree.animate().translationY(0).setDuration(600);
  }

  private void device() {
    live(() -> {
      int night = getResources().getConfiguration().uiMode & Configuration.UI_MODE_NIGHT_MASK;
      return night == Configuration.UI_MODE_NIGHT_YES ? "Theme: dark" : "Theme: light";
    });
    live(() -> getResources().getConfiguration().orientation == Configuration.ORIENTATION_LANDSCAPE
        ? "Held: sideways" : "Held: upright");
    live(() -> {
      ClipData clip = getSystemService(ClipboardManager.class).getPrimaryClip();
      CharSequence text = clip == null ? "" : clip.getItemAt(0).coerceToText(this);
      return "Copied: " + (text.length() == 0 ? "nothing" : text);
    });
    live(() -> checkSelfPermission(Manifest.permission.CAMERA) == PackageManager.PERMISSION_GRANTED
        ? "Camera: granted" : "Camera: withheld");
    label(page, "Link: " + link);
    button(page, "Use camera", () -> requestPermissions(new String[] {Manifest.permission.CAMERA}, 0));
  }

  /** A label that keeps itself up to date for as long as it is on the page. */
  private void live(Supplier<String> words) {
    TextView label = label(page, words.get());
    label.post(new Runnable() {
      @Override
      public void run() {
        String now = words.get();
        if (!now.contentEquals(label.getText())) {
          label.setText(now);
        }
        if (label.getParent() != null) {
          label.postDelayed(this, 100);
        }
      }
    });
  }

  private TextView label(LinearLayout parent, String words) {
    TextView label = new TextView(this);
    label.setText(words);
    label.setMinHeight(dp(32));
    label.setGravity(Gravity.CENTER_VERTICAL);
    parent.addView(label);
    return label;
  }

  private Button button(LinearLayout parent, String words, Runnable onClick) {
    Button button = new Button(this);
    button.setText(words);
    button.setAllCaps(false);
    button.setOnClickListener(view -> onClick.run());
    parent.addView(button);
    return button;
  }

  private EditText field(String hint, int kind) {
    EditText field = new EditText(this);
    field.setHint(hint);
    field.setInputType(InputType.TYPE_CLASS_TEXT | kind);
    page.addView(field);
    return field;
  }

  private int dp(int length) {
    return Math.round(length * getResources().getDisplayMetrics().density);
  }
}
